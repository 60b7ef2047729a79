#include "supervisor/machines/serve.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "os/files.hpp"
#include "settings/store.hpp"
#include "supervisor/closed.hpp"
#include "supervisor/log.hpp"
#include "supervisor/machines/link.hpp"
#include "supervisor/quota.hpp"
#include "supervisor/release.hpp"
#include "supervisor/worker_process.hpp"
#include "wire/envelope.hpp"

namespace pagecl::supervisor {
namespace {

using nlohmann::json;

/// The other computer has closed the link, which is how a session normally ends.
struct LinkClosed : std::exception {};

constexpr std::chrono::seconds longestWaitForOrders(60);

void requireSignOfLife(const Link& link, std::chrono::seconds limit) {
  if (link.ended()) throw LinkClosed();
  if (link.silence() > limit) throw Closed(sessionLost, fmt::format("The link was silent for {} s.", limit.count()));
}

json awaitOrders(Link& link) {
  for (;;) {
    Link::Interests happened = link.interests(true);
    os::wait(happened, linkRounds);
    link.attend(happened);
    if (const auto packet = link.receive(wire::maxRequestText)) {
      if (packet->kind != wire::PacketKind::start) throw wire::ProtocolError("a link must start with its orders");
      return wire::parseObject(packet->text);
    }
    requireSignOfLife(link, longestWaitForOrders);
  }
}

/// The text of the reply to `describe`. No page's code has run yet, so the other computer can show it to any site.
std::string describeDevices(WorkerProcess& worker, Link& link, std::chrono::seconds limit) {
  worker.send(wire::encodePacket(wire::PacketKind::frame, R"({"ask":true,"seq":0,"calls":[["describe"]]})"));
  std::string pieces;
  for (;; worker.pause()) {
    while (const auto packet = worker.receive()) {
      if (packet->text.starts_with(R"({"piece")")) pieces += wire::textOf(packet->data.view);
      if (packet->text.starts_with(R"({"seq")")) return pieces.empty() ? packet->text : pieces.substr(0, wire::maxData);
    }
    // A driver may hang here, and must not keep the job once nobody waits for it.
    Link::Interests happened = link.interests(true);
    os::wait(happened, std::chrono::seconds(0));
    link.attend(happened);
    if (link.receive(wire::maxRequestText)) throw wire::ProtocolError("a packet came before the session was ready");
    requireSignOfLife(link, limit);
  }
}

/// srun holds input back until the node has acknowledged what went before, and TCP delays that by 40 ms unless the node
/// has something to send. So when input pauses for this long in front of more, the far end sends a sign of life. It
/// sends none in front of a reply, which would be held back behind it in the same way.
constexpr std::chrono::milliseconds pauseOfHeldInput(1);

/// Guesses from a frame's first key whether the page waits for a reply. A wrong guess costs only time.
bool wantsReply(std::string_view frame) { return frame.starts_with(R"({"ask")") || frame.starts_with(R"({"ack")"); }

/// Takes up the limits that the user has raised on this machine. `stamp` is that of the settings when last read.
void followLimits(WorkerProcess& worker, Quota& quota, std::string& stamp) {
  const settings::Store store;
  const std::string present = os::fileStamp(store.path());
  if (std::exchange(stamp, present) == present) return;
  const auto [settings, error] = store.load();
  if (error.empty() && worker.raiseLimits(settings.limits)) quota.setCacheLimit(worker.limits().cacheBytes);
}

[[noreturn]] void relayLink(Link& link, WorkerProcess& worker, Quota& quota, std::chrono::seconds limit) {
  bool expectsMore = false;
  std::string stamp;
  auto nextRounds = Link::Clock::now();
  for (;;) {
    const auto [input, output] = link.interests(worker.queuedBytes() < mostQueuedForLink);
    const auto [messages, errors, refusals] = worker.interests(link.queuedBytes() < mostQueuedForLink);
    std::array all{input, output, messages, errors, refusals};
    os::wait(all, expectsMore ? pauseOfHeldInput : linkRounds);
    link.attend({all[0], all[1]});
    worker.attend({all[2], all[3], all[4]});

    if (all[0].readable || all[0].closed) {
      const auto packet = link.receive(wire::maxRequestText);
      expectsMore = packet ? !wantsReply(packet->text) : link.midPacket();
      if (packet) {
        if (!wire::isFrame(packet->kind)) throw wire::ProtocolError("a running link takes only frames");
        worker.send(wire::encodePacket(packet->kind, packet->text, packet->data.view));
      }
    } else if (expectsMore && (!input.read || link.silence() >= pauseOfHeldInput)) {
      link.send(wire::PacketKind::alive, "");
      expectsMore = false;
    }
    if (messages.read && (all[2].readable || all[2].closed)) {
      if (const auto packet = worker.receive()) link.send(packet->kind, packet->text, packet->data.view);
    }
    requireSignOfLife(link, limit);
    if (const auto now = Link::Clock::now(); now >= nextRounds) {
      nextRounds = now + linkRounds;
      followLimits(worker, quota, stamp);
    }
    quota.checkCache();
  }
}

[[noreturn]] void serveOrders(Link& link) {
  const json orders = awaitOrders(link);
  auto [settings, error] = settings::Store().load();
  if (!error.empty()) {
    log(error);
    throw Closed(sessionLost, "PageCL's settings file cannot be used. `pagecl doctor` on that machine says why.");
  }
  settings.cpuAsGpu |= wire::flagField(orders, "cpuAsGpu");
  const std::chrono::seconds limit(
      std::clamp(orders.at("timeoutSeconds").get<std::int64_t>(), std::int64_t{3}, std::int64_t{1'000'000'000}));
  const auto [origin, top] = settings::parseOrigins(orders);
  Quota quota(origin, top, settings.limits, true);
  // The link is not watched meanwhile, so this ends soon after the other computer has given up.
  const auto loadTime = std::max(limit, leastFarLoadTime) + std::chrono::seconds(2);
  WorkerProcess worker(settings, quota, wire::flagField(orders, "check"), loadTime);
  const std::string devices = describeDevices(worker, link, limit);
  std::string faults;
  for (const std::string& fault : worker.driverFaults()) faults += fault + '\n';
  link.send(wire::PacketKind::ready, faults.substr(0, wire::maxReplyText), wire::bytesOf(devices));
  relayLink(link, worker, quota, limit);
}

int closeLink(Link& link, const Closed& closed) {
  link.send(wire::PacketKind::closed, closed.what(), wire::bytesOf(closed.name()));
  link.flushBeforeExit();
  return EXIT_FAILURE;
}

}  // namespace

int serveLink() {
  const os::Stdio stdio = os::takeStdio();
  // Forgetting a site on the other computer cannot reach this one, so no cache or log is kept here. The other computer
  // logs what this one prints.
  keepLogOffDisk();
  logToStandardError();
  sweepSpareCaches();
  const std::string greeting = fmt::format("{}{} {}\n", greetingStart, protocolVersion, PAGECL_VERSION);
  if (stdio.output.write(wire::bytesOf(greeting)) != greeting.size()) return EXIT_FAILURE;
  Link link(stdio.input, stdio.output);
  try {
    serveOrders(link);
  } catch (const LinkClosed&) {
    return EXIT_SUCCESS;
  } catch (const Closed& closed) {
    return closeLink(link, closed);
  } catch (const wire::ProtocolError& error) {
    return closeLink(link, {sessionLost, fmt::format("The protocol was broken: {}.", error.what())});
  } catch (const std::exception& error) {
    // The cause can name paths in the user's home.
    log(error.what());
    return closeLink(link, {sessionLost, "The PageCL host failed. `pagecl doctor` or the host's log says why."});
  }
}

}  // namespace pagecl::supervisor

#include "supervisor/worker_process.hpp"

#include <fmt/core.h>

#include <boost/algorithm/string/replace.hpp>
#include <nlohmann/json.hpp>
#include <sstream>
#include <thread>

#include "os/advice.hpp"
#include "os/confinement.hpp"
#include "os/drivers.hpp"
#include "os/files.hpp"
#include "os/paths.hpp"
#include "settings/sandbox.hpp"
#include "supervisor/closed.hpp"
#include "supervisor/log.hpp"
#include "wire/envelope.hpp"

namespace pagecl::supervisor {
namespace {

constexpr std::size_t mostRefusalsLogged = 64;
constexpr std::size_t longestReason = 1000;
constexpr std::uint64_t leastLoadSeconds = 20;

os::Environment prepareMachine(const Quota& quota, bool check) {
  const auto checker = check ? os::findChecker() : std::nullopt;
  if (check && !checker) {
    throw Closed(noChecker,
                 fmt::format("Checked mode needs Oclgrind, which is not installed. {}", os::advice::installChecker));
  }
  if (!check) os::createDeviceFiles();
  os::Environment environment = quota.cacheVariables();
  environment.merge(os::driverEnvironment(checker));
  return environment;
}

}  // namespace

WorkerProcess::WorkerProcess(const settings::Settings& settings, const Quota& quota, bool check,
                             std::optional<std::chrono::seconds> longestLoad)
    : quota_(quota),
      child_(prepareMachine(quota, check), settings::sandboxOf(settings, quota.cache())),
      limits_(settings.limits),
      kernelFlag_(os::createMemoryFile(1)) {
  os::sendHandles(child_.link().handles, {&kernelFlag_});
  // The worker has no need to know which sites the user visits.
  settings::Settings needed = settings;
  needed.sites.clear();
  needed.machines.clear();
  send(wire::encodePacket(wire::PacketKind::start, wire::serialise({{"settings", toJson(needed)}, {"check", check}})));

  // Loading a driver can make a barred system call, which waits for its refusal, so the handles must be taken first.
  const auto loadTime = longestLoad.value_or(std::chrono::seconds(std::max(limits_.waitSeconds, leastLoadSeconds)));
  std::array<os::Interest, 2> either{{{&child_.link().handles, true}, {&child_.link().messages, true}}};
  os::wait(either, loadTime);
  auto handles = os::receiveHandles(child_.link().handles);
  if (!handles.empty()) refusals_ = std::move(handles[0]);

  const auto deadline = std::chrono::steady_clock::now() + loadTime;
  auto first = nextPacket();
  for (; !first; first = nextPacket()) {
    if (std::chrono::steady_clock::now() > deadline) throw Closed(sessionLost, "An OpenCL driver hangs as it loads.");
    pause();
  }
  if (first->kind != wire::PacketKind::ready) {
    throw Closed(unconfined, fmt::format("PageCL cannot confine kernels on this machine: {}. To run them all the same, "
                                         "set \"confinement\": {{\"mode\": \"best-effort\"}} in its settings file. "
                                         "A site that you allow may then be able to run any code as you.",
                                         first->text));
  }
  std::istringstream faults(first->text);
  for (std::string fault; std::getline(faults, fault);) {
    for (const auto& [alias, real] : child_.aliases()) boost::replace_all(fault, alias, real);
    log(fault);
    driverFaults_.push_back(os::withoutHome(fault));
  }
}

bool WorkerProcess::raiseLimits(const settings::Limits& wanted) {
  if (!settings::raiseLimits(limits_, wanted)) return false;
  settings::Settings needed;
  needed.limits = limits_;
  send(wire::encodePacket(wire::PacketKind::limits, wire::serialise(toJson(needed))));
  return true;
}

void WorkerProcess::send(std::string_view packet) {
  outbox_.push(packet);
  outbox_.flush(child_.link().messages);
}

std::optional<wire::Packet> WorkerProcess::receive() {
  auto packet = nextPacket();
  if (!packet || packet->kind == wire::PacketKind::status || wire::isFrame(packet->kind)) return packet;
  if (packet->kind == wire::PacketKind::closed) throw Closed(sessionLost, packet->text.substr(0, longestReason));
  throw Closed(sessionLost, "The worker broke the protocol: a packet is out of place. Open a new session.");
}

void WorkerProcess::share(const os::Handle& file) {
  // The worker may not set watches, which would show it the names in any folder.
  const os::Handle writes = os::watchWrites(file);
  os::sendHandles(child_.link().handles, {&file, &writes});
}

WorkerProcess::Interests WorkerProcess::interests(bool read) const {
  // A worker that has ended would end every wait at once. While it is not being read, that would be a busy loop.
  const bool attended = read || outbox_.size() > 0;
  return {{{attended ? &child_.link().messages : nullptr, read, outbox_.size() > 0},
           {errorsEnded_ ? nullptr : &child_.errors(), true},
           {&refusals_, true}}};
}

void WorkerProcess::attend(const Interests& happened) {
  const auto& [messages, errors, refusals] = happened;
  outbox_.flush(child_.link().messages);
  if (errors.readable || errors.closed) logErrors();
  if (refusals.readable) {
    const auto call = os::refuseSystemCall(refusals_);
    if (call && refused_.size() < mostRefusalsLogged && refused_.insert(call->substr(0, call->find(','))).second) {
      log("refused the system call " + *call);
    }
  } else if (refusals.closed) {
    refusals_ = {};
  }
  // A process that the worker started can keep the link open after the worker's death.
  if (!messages.readable && child_.exit()) child_.kill();
}

void WorkerProcess::pause() {
  Interests happened = interests(true);
  os::wait(happened, std::chrono::milliseconds(250));
  attend(happened);
}

std::optional<wire::Packet> WorkerProcess::nextPacket() {
  try {
    if (const auto message = inbox_.next(child_.link().messages)) {
      return wire::decodePacket(*message, wire::maxReplyText);
    }
  } catch (const wire::ProtocolError& error) {
    throw Closed(sessionLost, fmt::format("The worker broke the protocol: {}. Open a new session.", error.what()));
  }
  if (inbox_.ended()) throw Closed(sessionLost, explainExit());
  return std::nullopt;
}

void WorkerProcess::logErrors() {
  std::array<std::byte, 16 << 10> block;
  const auto count = child_.errors().read(block);
  errorsEnded_ = !count;
  std::istringstream lines(std::string(wire::textOf(std::span(block).first(count.value_or(0)))));
  for (std::string line; errorAllowance_ > 0 && std::getline(lines, line);) {
    log("worker: " + line);
    errorAllowance_ -= std::min(errorAllowance_, line.size() + 64);
  }
}

std::string WorkerProcess::explainExit() {
  // The link closes a moment before the process can be waited for.
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::milliseconds(700);
  auto exit = child_.exit();
  for (; !exit && std::chrono::steady_clock::now() < deadline; exit = child_.exit()) {
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
  logErrors();
  if (exit && exit->code == wire::overdueExitCode) {
    return fmt::format(
        "A kernel or a build did not finish within {} s, so the session was ended. Split the work into shorter "
        "launches, or raise \"Longest wait for a kernel or a build\" in PageCL's options (waitSeconds).",
        limits_.waitSeconds);
  }
  std::array<std::byte, 1> kernelRan{};
  const bool inKernel = kernelFlag_.read(kernelRan) == 1U && kernelRan[0] != std::byte{};
  std::string cause = quota_.diagnoseCache().value_or("");
  if (cause.empty() && exit && exit->crashed) {
    cause = inKernel ? "A kernel may have gone outside a buffer or used too much private memory; "
                       "cl.open({ check: true }) finds the line."
                     : "No kernel was running. PageCL's log has what the driver printed.";
  }
  return fmt::format("The worker {}. {}{}Open a new session.", exit ? exit->description : "stopped answering", cause,
                     cause.empty() ? "" : " ");
}

}  // namespace pagecl::supervisor

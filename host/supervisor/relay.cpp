#include "supervisor/relay.hpp"

#include <nlohmann/json.hpp>

#include "supervisor/closed.hpp"
#include "wire/envelope.hpp"

namespace pagecl::supervisor {
namespace {

using nlohmann::json;

/// One side is left unread while this much waits for the other.
constexpr std::size_t maxQueued = 2 << 20;
/// How soon a revoked grant is noticed.
constexpr std::chrono::milliseconds roundsPeriod(250);
constexpr std::size_t mostDevicesShown = 16;
constexpr std::size_t longestDeviceName = 128;

}  // namespace

json statusMessage(std::string_view text) {
  try {
    const json status = wire::parseObject(text);
    json devices = json::array();
    for (const json& name : status.at("devices")) {
      if (devices.size() < mostDevicesShown) devices.push_back(name.get<std::string>().substr(0, longestDeviceName));
    }
    const json& memory = status.at("memoryBytes");
    json message{
        {"type", "status"}, {"devices", devices}, {"memoryBytes", memory.is_number_unsigned() ? memory : json(0)}};
    if (status.contains("busy")) message["busy"] = status["busy"] == true;
    return message;
  } catch (const std::exception&) {
    throw Closed(sessionLost, "The worker broke the protocol: its status is malformed. Open a new session.");
  }
}

json readyMessage(const settings::Settings& settings, const std::string& nonce,
                  const std::vector<std::string>& driverFaults) {
  return {{"type", "ready"},
          {"nonce", nonce},
          {"lane", nameOf(settings.lane)},
          {"cpuAsGpu", settings.cpuAsGpu},
          {"driverFaults", driverFaults},
          {"blockingSeconds", settings.limits.blockingSeconds}};
}

Relay::Relay(BrowserPort& browser, Grant& grant, bool check)
    : browser_(browser),
      grant_(grant),
      quota_(grant.origin(), grant.top(), grant.settings().limits, grant.isFleeting(), grant.cacheMark()),
      worker_(grant.settings(), quota_, check),
      file_(grant.settings().lane) {}

void Relay::run() {
  json ready = readyMessage(grant_.settings(), file_.nonce(), worker_.driverFaults());
  if (const auto& mark = quota_.newMark()) ready["cacheMark"] = *mark;
  browser_.send(ready);
  auto nextRounds = std::chrono::steady_clock::now() + roundsPeriod;
  for (;;) {
    const auto [input, output] = browser_.interests(worker_.queuedBytes() < maxQueued);
    const auto [messages, errors, refusals] = worker_.interests(browser_.queuedBytes() < maxQueued);
    std::array all{input, output, messages, errors, refusals};
    os::wait(all, nextRounds - std::chrono::steady_clock::now());
    browser_.attend({all[0], all[1]});
    worker_.attend({all[2], all[3], all[4]});

    if (input.read && (all[0].readable || all[0].closed)) {
      if (const auto message = browser_.receive()) fromBrowser(*message);
    }
    if (messages.read && (all[2].readable || all[2].closed)) {
      if (const auto packet = worker_.receive()) fromWorker(*packet);
    }
    if (const auto now = std::chrono::steady_clock::now(); now >= nextRounds) {
      nextRounds = now + roundsPeriod;
      grant_.refresh();
      followLimits();
      quota_.checkCache();
    }
  }
}

void Relay::followLimits() {
  if (!worker_.raiseLimits(grant_.settings().limits)) return;
  quota_.setCacheLimit(worker_.limits().cacheBytes);
  browser_.send({{"type", "limits"}, {"blockingSeconds", worker_.limits().blockingSeconds}});
}

void Relay::fromBrowser(const json& message) {
  const std::string& type = wire::textField(message, "type");
  if (type == "frame") {
    worker_.send(wire::packetOfFrameMessage(message));
  } else if (type == "share" && message.contains("stripe")) {
    browser_.send(file_.shareStripe(message["stripe"], [this](const os::Handle& file) { worker_.shareStripe(file); }));
  } else if (type == "share") {
    browser_.send(file_.share([this](const os::Handle& file) { worker_.share(file); }));
  } else if (type == "leave") {
    file_.erase();
    throw BrowserLeft();
  } else if (type == "answer") {
    // The settings can allow a site while its prompt is still open.
    grant_.answer(wire::textField(message, "decision"));
  } else {
    throw wire::ProtocolError("a running session takes only frame and share messages");
  }
}

void Relay::fromWorker(const wire::Packet& packet) {
  if (packet.kind == wire::PacketKind::status) {
    browser_.send(statusMessage(packet.text));
  } else if (packet.kind == wire::PacketKind::frame) {
    browser_.sendText(wire::frameMessage(packet.text, packet.data.view));
  }
}

}  // namespace pagecl::supervisor

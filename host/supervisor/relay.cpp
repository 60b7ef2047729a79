#include "supervisor/relay.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "os/browser.hpp"
#include "supervisor/closed.hpp"
#include "supervisor/log.hpp"
#include "wire/envelope.hpp"
#include "wire/rings.hpp"
#include "wire/stripes.hpp"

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

std::string makeNonce() {
  std::array<std::uint64_t, 2> words{};
  os::fillRandom(std::as_writable_bytes(std::span(words)));
  return fmt::format("{:016x}{:016x}", words[0], words[1]);
}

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
          {"protocol", wire::protocolVersion},
          {"nonce", nonce},
          {"lane", nameOf(settings.lane)},
          {"cpuAsGpu", settings.cpuAsGpu},
          {"driverFaults", driverFaults},
          {"blockingSeconds", settings.limits.blockingSeconds}};
}

Relay::Relay(BrowserPort& browser, Grant& grant, bool check)
    : browser_(browser),
      grant_(grant),
      quota_(grant.origin(), grant.top(), grant.settings().limits),
      worker_(grant.settings(), quota_, check),
      lane_(grant.settings().lane),
      nonce_(makeNonce()) {}

Relay::~Relay() {
  // A page's Worker that is blocked on the shared file hears of the end in no other way.
  const std::uint32_t ended = 1;
  if (sharedFile_) os::writeAt(sharedFile_, wire::layout::ended, std::as_bytes(std::span(&ended, 1)));
}

void Relay::run() {
  browser_.send(readyMessage(grant_.settings(), nonce_, worker_.driverFaults()));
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
      quota_.checkCache();
    }
  }
}

void Relay::fromBrowser(const json& message) {
  const std::string& type = wire::textField(message, "type");
  if (type == "frame") {
    worker_.send(wire::packetOfFrameMessage(message));
  } else if (type == "share" && message.contains("stripe")) {
    const json& stripe = message["stripe"];
    if (!sharedFile_ || !stripe.is_number_unsigned())
      throw wire::ProtocolError("a stripe needs a number and the shared file");
    const std::string reason = shareStripe(stripe);
    browser_.send({{"type", "shared"}, {"stripe", stripe}, {"ok", reason.empty()}, {"reason", reason}});
  } else if (type == "share") {
    if (std::exchange(askedToShare_, true)) throw wire::ProtocolError("a session has only one shared file");
    const std::string reason = share();
    if (!reason.empty()) log("no shared file: " + reason);
    browser_.send({{"type", "shared"}, {"ok", reason.empty()}, {"reason", reason}});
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

std::string Relay::shareStripe(std::uint64_t number) try {
  worker_.shareStripe(os::openOriginPrivateFile(fmt::format("{}-{}.", nonce_, number), wire::stripe::fileSize));
  return {};
} catch (const std::runtime_error& error) {
  return error.what();
}

std::string Relay::share() {
  if (lane_ == settings::Lane::port) return "PageCL's settings choose the port";
  try {
    os::Handle file = os::openOriginPrivateFile(nonce_, wire::layout::fileSize);
    worker_.share(file);
    sharedFile_ = std::move(file);
    return {};
  } catch (const std::runtime_error& error) {
    return error.what();
  }
}

}  // namespace pagecl::supervisor

#include "supervisor/machines/machine_relay.hpp"

#include <fmt/core.h>

#include <charconv>
#include <nlohmann/json.hpp>

#include "os/files.hpp"
#include "supervisor/log.hpp"
#include "supervisor/machines/diagnosis.hpp"
#include "supervisor/relay.hpp"
#include "wire/envelope.hpp"

namespace pagecl::supervisor {
namespace {

using nlohmann::json;

/// A frame's `seq`, or 0. Inside a JSON string a quote is escaped, so only a key can match. The worker parses the
/// frame.
std::uint64_t numberOfFrame(std::string_view text) {
  constexpr std::string_view key = R"("seq")";
  for (std::size_t at = text.find(key); at != text.npos; at = text.find(key, at + 1)) {
    const std::size_t colon = text.find_first_not_of(" \t\r\n", at + key.size());
    if (colon == text.npos || text[colon] != ':') continue;
    text.remove_prefix(std::min(text.find_first_not_of(" \t\r\n", colon + 1), text.size()));
    std::uint64_t number = 0;
    std::from_chars(text.data(), text.data() + text.size(), number);
    return number;
  }
  return 0;
}

}  // namespace

MachineRelay::MachineRelay(BrowserPort& browser, Grant& grant, const settings::Machine& machine, bool check)
    : browser_(browser),
      grant_(grant),
      name_(machine.name),
      idleLimit_(machine.idleSeconds),
      quota_(grant.origin(), grant.top(), grant.settings().limits, true),
      connection_(machine, {grant.origin(), grant.top(), check, grant.settings().cpuAsGpu}),
      file_(grant.settings().lane) {}

void MachineRelay::run() try {
  log("started a session on " + name_);
  for (;;) {
    reportState();
    step();
  }
} catch (const Closed& closed) {
  throw Closed(reported_ == Connection::State::ready ? sessionLost : closed.name(), closed.what());
}

void MachineRelay::step() {
  const bool mayPass = connection_.queuedBytes() < mostQueuedForLink;
  const std::size_t unread = browser_.queuedBytes() + (shared_ ? shared_->down.queuedBytes() : 0);
  const auto [input, output] = browser_.interests(mayPass && !fromPort_);
  const auto [packets, room, errors] = connection_.interests(unread < mostQueuedForLink);
  std::array all{input, output, packets, room, errors, os::Interest{shared_ ? &shared_->writes : nullptr, true}};
  os::wait(all, nextRounds_ - Link::Clock::now());
  browser_.attend({all[0], all[1]});
  connection_.attend({all[2], all[3], all[4]});
  if (shared_ && all[5].readable) shared_->writes.drain();

  if (input.read && (all[0].readable || all[0].closed)) {
    if (const auto message = browser_.receive()) fromBrowser(*message);
  }
  sendInOrder();
  if (packets.read && (all[2].readable || all[2].closed)) {
    if (auto packet = connection_.receive()) fromMachine(std::move(*packet));
  }
  if (shared_) shared_->down.flush();
  if (const auto now = Link::Clock::now(); now >= nextRounds_) {
    nextRounds_ = now + linkRounds;
    grant_.refresh();
    checkIdle();
  }
}

void MachineRelay::reportState() {
  const Connection::State state = connection_.state();
  if (std::exchange(reported_, state) == state) return;
  json message{{"type", "waiting"}, {"state", state == Connection::State::queued ? "queued" : "connecting"}};
  if (state == Connection::State::ready)
    message = readyMessage(grant_.settings(), file_.nonce(), connection_.driverFaults());
  message["machine"] = name_;
  browser_.send(message);
  lastUsed_ = Link::Clock::now();
}

void MachineRelay::checkIdle() const {
  const bool isUsed = reported_ != Connection::State::ready || busy_ || connection_.queuedBytes() > 0;
  if (isUsed || Link::Clock::now() - lastUsed_ < idleLimit_) return;
  throw machineError(name_, fmt::format("was given back after {} s without work. Open a new session, or keep it for "
                                        "longer with `pagecl machine add --idle`.",
                                        idleLimit_.count()));
}

void MachineRelay::fromBrowser(const json& message) {
  const std::string& type = wire::textField(message, "type");
  if (type == "frame") {
    const auto bytes = std::make_shared<std::string>(wire::packetOfFrameMessage(message));
    wire::Packet packet = wire::decodePacket({std::as_writable_bytes(std::span(*bytes)), bytes}, wire::maxRequestText);
    fromPort_ = {wire::Lane::port, std::move(packet.text), std::move(packet.data)};
  } else if (type == "share" && message.contains("stripe")) {
    const char* reason = "a session on another machine has no stripes";
    browser_.send({{"type", "shared"}, {"stripe", message["stripe"]}, {"ok", false}, {"reason", reason}});
  } else if (type == "share") {
    browser_.send(file_.share([this](const os::Handle& file) { openRings(file); }));
  } else if (type == "leave") {
    file_.erase();
    throw BrowserLeft();
  } else if (type == "answer") {
    grant_.answer(wire::textField(message, "decision"));
  } else {
    throw wire::ProtocolError("a running session takes only frame and share messages");
  }
}

void MachineRelay::sendInOrder() {
  for (bool sent = true; sent && connection_.queuedBytes() < mostQueuedForLink;) {
    if (shared_ && !fromFile_) fromFile_ = shared_->up.next();
    sent = sendIfDue(fromFile_) || sendIfDue(fromPort_);
  }
}

bool MachineRelay::sendIfDue(std::optional<wire::Frame>& frame) {
  if (!frame) return false;
  const std::uint64_t seq = numberOfFrame(frame->text);
  if (seq > nextSeq_) return false;
  if (seq == nextSeq_) ++nextSeq_;
  const auto kind = frame->lane == wire::Lane::shared ? wire::PacketKind::sharedFrame : wire::PacketKind::frame;
  connection_.send(kind, frame->text, frame->data.view);
  frame.reset();
  lastUsed_ = Link::Clock::now();
  return true;
}

void MachineRelay::fromMachine(wire::Packet packet) {
  lastUsed_ = Link::Clock::now();
  if (packet.kind == wire::PacketKind::status) {
    const json status = statusMessage(packet.text);
    busy_ = status.value("busy", false);
    browser_.send(status);
  } else if (packet.kind == wire::PacketKind::frame) {
    browser_.sendText(wire::frameMessage(packet.text, packet.data.view));
  } else if (shared_ && !packet.text.empty()) {
    shared_->down.send({wire::Lane::shared, std::move(packet.text), std::move(packet.data)});
  } else {
    throw machineError(name_, "broke the protocol: a frame is out of place. Open a new session.");
  }
}

void MachineRelay::openRings(const os::Handle& file) {
  os::Handle writes = os::watchWrites(file);
  const auto memory = os::mapShared(file, wire::layout::fileSize);
  shared_.emplace(Rings{std::move(writes), wire::UpRing(memory), wire::DownRing(memory)});
}

}  // namespace pagecl::supervisor

#include "worker/lanes.hpp"

#include <algorithm>
#include <array>
#include <cstdio>
#include <cstdlib>
#include <cstring>

#include "os/files.hpp"
#include "os/process.hpp"

namespace pagecl::worker {
namespace {

/// Above the 4 MiB of reads that a page keeps unanswered on the port.
constexpr std::size_t maxUnsentReplies = 8 << 20;

/// Oclgrind's compiler ends a build with a line such as "2 warnings generated.", which is no report.
std::string withoutTallies(std::string_view text) {
  std::string kept;
  while (!text.empty()) {
    const std::string_view line = text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1);
    if (line[0] < '1' || line[0] > '9' || !line.ends_with(" generated.\n")) kept += line;
    text.remove_prefix(line.size());
  }
  return kept;
}

}  // namespace

Lanes::Lanes(Port& port, os::Handle handles, bool check)
    : port_(port), handles_(std::move(handles)), printed_(os::capture(os::StandardStream::output), [this] { wake(); }) {
  std::setvbuf(stdout, nullptr, _IOLBF, BUFSIZ);
  if (check) reports_.emplace(os::capture(os::StandardStream::error), [this] { wake(); });
}

wire::Bytes Lanes::allocate(wire::Lane lane, std::size_t size) {
  return lane == wire::Lane::shared && shared_ ? shared_->down.allocate(size) : wire::Bytes::allocate(size);
}

void Lanes::send(wire::Frame frame) {
  sendNotices(frame.lane, true);
  transmit(std::move(frame));
  ++repliesSent_;
}

void Lanes::wakeAfter(cl_event command) {
  // The lanes last until the process ends, so a late callback still finds them.
  const auto wake = [](cl_event, cl_int, void* lanes) { static_cast<Lanes*>(lanes)->wake(); };
  clSetEventCallback(command, CL_COMPLETE, wake, this);
}

void Lanes::wake() {
  woken_ = true;
  if (sleeping_.exchange(false)) bell_.ring();
}

std::optional<wire::Frame> Lanes::receive(wire::Lane lane) {
  if (isBackedUp(lane)) return std::nullopt;
  if (lane == wire::Lane::shared && !shared_) attach();
  if (lane == wire::Lane::shared) return shared_ ? shared_->up.next() : std::nullopt;
  auto packet = port_.receive();
  for (; packet && packet->kind == wire::PacketKind::limits; packet = port_.receive()) limits_ = packet->text;
  if (!packet) return std::nullopt;
  if (packet->kind == wire::PacketKind::sharedFrame) {
    sharedByPort_ = true;
    lane = wire::Lane::shared;
  }
  return wire::Frame{lane, std::move(packet->text), std::move(packet->data)};
}

void Lanes::flush() {
  port_.flush();
  if (shared_) shared_->down.flush();
}

bool Lanes::sleep(bool readPort, std::optional<std::chrono::nanoseconds> limit) {
  std::array<os::Interest, 3> interests{{port_.interest(readPort && !isBackedUp(wire::Lane::port)),
                                         {shared_ ? &shared_->writes : &handles_, true},
                                         {&bell_.handle(), true}}};
  const auto& [port, page, bell] = interests;
  sleeping_ = true;
  if (!woken_.exchange(false)) os::wait(interests, limit);
  sleeping_ = false;

  if (port.closed) os::exitNow(EXIT_SUCCESS);
  if (bell.readable) bell_.handle().drain();
  if (!page.readable) return false;
  if (shared_) {
    shared_->writes.drain();
  } else {
    attach();
  }
  return true;
}

bool Lanes::attach() {
  std::vector<os::Handle> handles = os::receiveHandles(handles_);
  if (handles.size() == 1) stripes_.add(os::mapSharedOwned(handles[0], wire::stripe::fileSize));
  if (handles.size() != 2) return !handles.empty();
  const auto file = os::mapShared(handles[0], wire::layout::fileSize);
  shared_.emplace(Shared{std::move(handles[1]), wire::UpRing(file), wire::DownRing(file)});
  return true;
}

wire::Bytes Lanes::slot(std::uint64_t number) {
  // The supervisor has sent a stripe's handle before the page hears of it.
  while (!stripes_.knows(number) && attach()) {
  }
  return stripes_.slot(number);
}

void Lanes::dropStripes(std::uint64_t below) {
  while (attach()) {
  }
  stripes_.dropBelow(below);
}

bool Lanes::isBackedUp(wire::Lane lane) const {
  if (lane == wire::Lane::port) return port_.queuedBytes() > maxUnsentReplies;
  return shared_ && shared_->down.queuedBytes() > maxUnsentReplies;
}

void Lanes::sendNotices(wire::Lane lane, bool beforeReply) {
  std::fflush(stdout);
  sendNotice(lane, R"({"notice":"printf"})", printed_.take(beforeReply));
  if (reports_) sendNotice(lane, R"({"notice":"check"})", withoutTallies(reports_->take(beforeReply)));
}

void Lanes::sendNotice(wire::Lane lane, const char* notice, std::string_view text) {
  while (!text.empty()) {
    const std::string_view piece = text.substr(0, wire::maxData);
    wire::Bytes data = wire::Bytes::allocate(piece.size());
    std::memcpy(data.view.data(), piece.data(), piece.size());
    transmit({lane, notice, std::move(data)});
    text.remove_prefix(piece.size());
  }
}

void Lanes::transmit(wire::Frame frame) {
  if (frame.lane == wire::Lane::shared && shared_) {
    shared_->down.send(std::move(frame));
  } else {
    const bool isForFile = frame.lane == wire::Lane::shared;
    port_.send(isForFile ? wire::PacketKind::sharedFrame : wire::PacketKind::frame, frame.text, frame.data.view);
  }
}

}  // namespace pagecl::worker

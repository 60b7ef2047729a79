// One end of the link between two machines: packets on a pair of streams, and signs of life when there are none.
#pragma once

#include <array>
#include <chrono>
#include <optional>
#include <string_view>

#include "os/handle.hpp"
#include "wire/packet.hpp"
#include "wire/stream.hpp"

namespace pagecl::supervisor {

/// The far end starts with a line of this, `protocolVersion`, a space and PageCL's version. Packets follow.
inline constexpr std::string_view greetingStart = "pagecl-link ";

/// Each end stops reading while this much waits to be passed on. It is more than a page's flow control lets be in
/// flight, so the signs of life of an honest page's link are always heard.
inline constexpr std::size_t mostQueuedForLink = 32 << 20;

/// How long the far end's drivers may take to load, unless the machine's time-out is longer.
inline constexpr std::chrono::seconds leastFarLoadTime(60);

/// How often each end checks its time limits.
inline constexpr std::chrono::milliseconds linkRounds(250);

class Link {
 public:
  using Clock = std::chrono::steady_clock;
  using Interests = std::array<os::Interest, 2>;

  Link(const os::Handle& input, const os::Handle& output) : input_(input), output_(output) {}

  void send(wire::PacketKind kind, std::string_view text, std::span<const std::byte> data = {});
  [[nodiscard]] std::size_t queuedBytes() const { return outbox_.size(); }
  /// The next packet that is not a sign of life. Throws `wire::ProtocolError`.
  std::optional<wire::Packet> receive(std::size_t maxText);
  [[nodiscard]] bool ended() const { return inbox_.ended(); }
  [[nodiscard]] bool midPacket() const { return inbox_.midMessage(); }
  /// For how long the link has been listened to without a byte coming.
  [[nodiscard]] Clock::duration silence() const { return attended_ - heard_; }

  /// What to wait for, and what to call after each wait.
  [[nodiscard]] Interests interests(bool read) const;
  void attend(const Interests& happened);
  /// Gives the other end a moment to read the last packets.
  void flushBeforeExit() { outbox_.flushWithin(output_, std::chrono::seconds(2)); }

 private:
  const os::Handle& input_;
  const os::Handle& output_;
  wire::Inbox inbox_{wire::maxPacket};
  wire::Outbox outbox_;
  Clock::time_point sent_ = Clock::now();
  Clock::time_point heard_ = sent_;
  Clock::time_point attended_ = sent_;
};

}  // namespace pagecl::supervisor

// The worker's end of the link to its supervisor.
#pragma once

#include <optional>

#include "os/handle.hpp"
#include "wire/packet.hpp"
#include "wire/stream.hpp"

namespace pagecl::worker {

class Port {
 public:
  explicit Port(os::Handle socket) : socket_(std::move(socket)) {}

  std::optional<wire::Packet> receive();
  /// Blocks for the next packet.
  wire::Packet await();
  /// Writes what the socket takes, and queues the rest for `flush`.
  void send(wire::PacketKind kind, std::string_view text, std::span<const std::byte> data = {});
  void flush() { outbox_.flush(socket_); }
  /// Blocks until the queue is empty, or the supervisor has stopped reading.
  void flushBeforeExit() { outbox_.flushWithin(socket_, std::chrono::seconds(1)); }

  [[nodiscard]] std::size_t queuedBytes() const { return outbox_.size(); }
  [[nodiscard]] os::Interest interest(bool read) const { return {&socket_, read, outbox_.size() > 0}; }

 private:
  os::Handle socket_;
  wire::Inbox inbox_{wire::maxPacket};
  wire::Outbox outbox_;
};

}  // namespace pagecl::worker

#include "worker/port.hpp"

#include <cstdlib>

#include "os/process.hpp"

namespace pagecl::worker {

std::optional<wire::Packet> Port::receive() {
  const auto message = inbox_.next(socket_);
  if (!message) return std::nullopt;
  return wire::decodePacket(*message, wire::maxRequestText);
}

wire::Packet Port::await() {
  for (;;) {
    if (auto packet = receive()) return std::move(*packet);
    if (inbox_.ended()) os::exitNow(EXIT_SUCCESS);
    os::Interest readable = interest(true);
    os::wait({&readable, 1}, std::nullopt);
  }
}

void Port::send(wire::PacketKind kind, std::string_view text, std::span<const std::byte> data) {
  outbox_.push(wire::encodePacket(kind, text, data));
  flush();
}

}  // namespace pagecl::worker

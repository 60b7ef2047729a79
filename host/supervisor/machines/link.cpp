#include "supervisor/machines/link.hpp"

namespace pagecl::supervisor {

void Link::send(wire::PacketKind kind, std::string_view text, std::span<const std::byte> data) {
  sent_ = Clock::now();
  outbox_.push(wire::encodePacket(kind, text, data));
  outbox_.flush(output_);
}

std::optional<wire::Packet> Link::receive(std::size_t maxText) {
  const auto message = inbox_.next(input_);
  if (!message) return std::nullopt;
  wire::Packet packet = wire::decodePacket(*message, maxText);
  if (packet.kind == wire::PacketKind::alive) return std::nullopt;
  return packet;
}

Link::Interests Link::interests(bool read) const {
  // A stream that has closed would end every wait at once, so each is left out while nothing is wanted of it.
  const bool write = outbox_.size() > 0;
  return {{{read ? &input_ : nullptr, read}, {write ? &output_ : nullptr, false, write}}};
}

void Link::attend(const Interests& happened) {
  outbox_.flush(output_);
  attended_ = Clock::now();
  if (happened[0].readable || !happened[0].read) heard_ = attended_;
  if (outbox_.size() == 0 && attended_ - sent_ > std::chrono::milliseconds(750)) send(wire::PacketKind::alive, "");
}

}  // namespace pagecl::supervisor

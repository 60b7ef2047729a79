#include "wire/packet.hpp"

#include <cstring>

#include "wire/stream.hpp"

namespace pagecl::wire {
namespace {

/// The data follows, and then the text, so that the data is aligned as an allocation is.
struct PacketHeader {
  std::uint64_t kind;
  std::uint64_t dataLength;
};
static_assert(sizeof(PacketHeader) == packetHeaderSize);

}  // namespace

std::string encodePacket(PacketKind kind, std::string_view text, std::span<const std::byte> data) {
  const PacketHeader header{static_cast<std::uint64_t>(kind), data.size()};
  std::string message;
  message.reserve(sizeof header + data.size() + text.size());
  message.append(reinterpret_cast<const char*>(&header), sizeof header).append(textOf(data)).append(text);
  return message;
}

Packet decodePacket(const Bytes& message, std::size_t maxText) {
  PacketHeader header{};
  if (message.view.size() < sizeof header) throw ProtocolError("a packet is shorter than its header");
  std::memcpy(&header, message.view.data(), sizeof header);
  const auto body = message.view.subspan(sizeof header);
  if (header.kind > static_cast<std::uint64_t>(PacketKind::limits)) throw ProtocolError("a packet has no known kind");
  const auto kind = static_cast<PacketKind>(header.kind);
  const std::size_t mostData = kind == PacketKind::sharedFrame ? maxSharedData : maxData;
  if (header.dataLength > body.size() || header.dataLength > mostData || body.size() - header.dataLength > maxText) {
    throw ProtocolError("a packet's text or data is too long");
  }
  return {kind, std::string(textOf(body.subspan(header.dataLength))), {body.first(header.dataLength), message.owner}};
}

}  // namespace pagecl::wire

// What a supervisor and its worker say to each other. The same packets pass between two machines.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "wire/frame.hpp"

namespace pagecl::wire {

enum class PacketKind : std::uint32_t {
  /// To the worker, first: its orders, as JSON.
  start,
  /// From the worker, first: it is confined, or the text says why it cannot be.
  ready,
  unconfined,
  /// In both directions: one frame of the port lane.
  frame,
  /// From the worker: JSON for the toolbar popup.
  status,
  /// From the worker, last: why it ends.
  closed,
  /// Either way: a frame of a shared file that is on another machine.
  sharedFrame,
  /// Between two machines, either way: the sender is still there.
  alive,
  /// To the worker: settings, as JSON, whose limits replace those that it has.
  limits,
};

constexpr bool isFrame(PacketKind kind) { return kind == PacketKind::frame || kind == PacketKind::sharedFrame; }

struct Packet {
  PacketKind kind = PacketKind::frame;
  std::string text;
  Bytes data;
};

inline constexpr std::size_t packetHeaderSize = 16;
inline constexpr std::size_t maxPacket = packetHeaderSize + maxRequestText + maxSharedData;

/// How a worker exits after too long a wait. If it is stuck in a driver, it can no longer send a packet.
inline constexpr int overdueExitCode = 124;

std::string encodePacket(PacketKind kind, std::string_view text, std::span<const std::byte> data = {});

/// The packet's data is a part of `message`. Throws `ProtocolError`.
Packet decodePacket(const Bytes& message, std::size_t maxText);

}  // namespace pagecl::wire

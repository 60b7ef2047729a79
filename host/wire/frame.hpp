// A frame is what both lanes carry: JSON text and the raw bytes that the text refers to.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <stdexcept>
#include <string>

namespace pagecl::wire {

inline constexpr std::size_t maxRequestText = 256 * 1024;
inline constexpr std::size_t maxReplyText = 32 * 1024;
inline constexpr std::size_t maxData = 512 * 1024;
inline constexpr std::size_t maxSharedData = 2048 * 1024;

enum class Lane : std::uint8_t { port, shared };

constexpr std::size_t maxDataOn(Lane lane) { return lane == Lane::shared ? maxSharedData : maxData; }

/// Bytes that stay valid, and keep their place in a ring, for as long as a copy of `owner` lives.
struct Bytes {
  std::span<std::byte> view;
  std::shared_ptr<void> owner;

  /// Uninitialised bytes on the heap.
  static Bytes allocate(std::size_t size) {
    std::shared_ptr<std::byte[]> block(new std::byte[size]);
    return {{block.get(), size}, block};
  }
};

struct Frame {
  Lane lane = Lane::port;
  std::string text;
  Bytes data;
};

/// The peer broke the protocol. Unlike a bad call, this ends the session.
class ProtocolError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace pagecl::wire

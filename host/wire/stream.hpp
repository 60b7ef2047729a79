// Messages on a byte stream, each after its 32-bit length: native messaging, and the link to the worker.
//
// A `Stream` has `read` and `write`, which return how many bytes moved, 0 if none can yet, and nothing at the end.
#pragma once

#include <chrono>
#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <string_view>

#include "wire/frame.hpp"

namespace pagecl::wire {

inline constexpr std::size_t maxMessageToHost = 2 << 20;

inline std::span<const std::byte> bytesOf(std::string_view text) { return std::as_bytes(std::span(text)); }

inline std::string_view textOf(std::span<const std::byte> bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

/// Reads no further than the end of the current message, so a reader that is not called makes the writer wait.
class Inbox {
 public:
  explicit Inbox(std::size_t limit) : limit_(limit) {}

  /// The next message, once it is whole. Throws `ProtocolError` if it is too long.
  template <typename Stream>
  std::optional<Bytes> next(Stream& stream) {
    while (!ended_) {
      const std::optional<std::size_t> count = stream.read(space());
      ended_ = !count;
      if (count.value_or(0) == 0) break;
      if (auto message = advance(count.value_or(0))) return message;
    }
    return std::nullopt;
  }

  [[nodiscard]] bool ended() const { return ended_; }
  [[nodiscard]] bool midMessage() const { return filled_ > 0 || body_.owner; }

 private:
  std::span<std::byte> space();
  std::optional<Bytes> advance(std::size_t count);

  std::size_t limit_;
  std::uint32_t length_ = 0;
  Bytes body_;
  std::size_t filled_ = 0;
  bool ended_ = false;
};

class Outbox {
 public:
  void push(std::string_view message);

  /// Writes what the stream takes. If its reader has gone, drops everything and returns false.
  template <typename Stream>
  bool flush(Stream& stream) {
    while (size_ > 0) {
      const std::optional<std::size_t> count = stream.write(bytesOf(queue_.front()).subspan(written_));
      if (!count) {
        *this = {};
        return false;
      }
      if (*count == 0) break;
      advance(*count);
    }
    return true;
  }

  /// Blocks in `stream.awaitRoom` until everything is written, the reader has gone or `limit` has passed.
  template <typename Stream>
  void flushWithin(Stream& stream, std::chrono::milliseconds limit) {
    using Clock = std::chrono::steady_clock;
    const auto deadline = Clock::now() + limit;
    while (flush(stream) && size_ > 0 && Clock::now() < deadline) stream.awaitRoom(deadline - Clock::now());
  }

  /// Bytes not yet written.
  [[nodiscard]] std::size_t size() const { return size_; }

 private:
  void advance(std::size_t count);

  std::deque<std::string> queue_;
  std::size_t written_ = 0;
  std::size_t size_ = 0;
};

}  // namespace pagecl::wire

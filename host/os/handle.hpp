// Streams, and waiting for them. Only `wait` and `awaitRoom` block. A failure throws `std::system_error`.
#pragma once

#include <chrono>
#include <cstddef>
#include <initializer_list>
#include <optional>
#include <span>
#include <utility>
#include <vector>

namespace pagecl::os {

#ifdef _WIN32
class Object;
using Native = Object*;
inline constexpr Native noNative = nullptr;
#else
using Native = int;
inline constexpr Native noNative = -1;
#endif

/// Owns one open file or stream. Only the code in this folder knows what a `Native` is.
class Handle {
 public:
  Handle() = default;
  explicit Handle(Native native) : native_(native) {}
  Handle(Handle&& other) noexcept : native_(std::exchange(other.native_, noNative)) {}
  Handle& operator=(Handle&& other) noexcept {
    std::swap(native_, other.native_);
    return *this;
  }
  ~Handle();

  explicit operator bool() const { return native_ != noNative; }
  [[nodiscard]] Native native() const { return native_; }

  /// These return how many bytes moved, 0 if none can move yet, and nothing once the other end is closed.
  [[nodiscard]] std::optional<std::size_t> read(std::span<std::byte> into) const;
  [[nodiscard]] std::optional<std::size_t> write(std::span<const std::byte> from) const;
  /// Discards whatever can be read now.
  void drain() const;
  /// Sleeps until more can be written, or for `limit`.
  void awaitRoom(std::chrono::nanoseconds limit) const;

 private:
  Native native_ = noNative;
};

struct Stdio {
  Handle input;
  Handle output;
};

/// Takes standard input and output for the protocol, so that nothing else can print into it.
Stdio takeStdio();

/// Passes one or two handles by a link's `handles`. The other process can receive them as soon as this returns.
void sendHandles(const Handle& channel, std::initializer_list<const Handle*> handles);
/// The handles of one `sendHandles`, or none if none have come.
std::vector<Handle> receiveHandles(const Handle& channel);

/// What to wait for on one handle. An empty handle is skipped. A closed peer ends the wait even if nothing is asked.
struct Interest {
  const Handle* handle = nullptr;
  bool read = false;
  bool write = false;

  bool readable = false;
  bool closed = false;
};

/// Sleeps until something of interest happens, or for `limit`.
void wait(std::span<Interest> interests, std::optional<std::chrono::nanoseconds> limit);

inline void Handle::awaitRoom(std::chrono::nanoseconds limit) const {
  Interest writable{this, false, true};
  wait({&writable, 1}, limit);
}

/// Lets any thread end another's `wait`.
class Bell {
 public:
  Bell();
  void ring() const;
  /// Readable from a ring until it is drained.
  [[nodiscard]] const Handle& handle() const { return handle_; }

 private:
  Handle handle_;
};

}  // namespace pagecl::os

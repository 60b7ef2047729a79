// What a `Handle` owns. Windows has no one call that waits for pipes, files and events alike, so each kind of object
// knows its own state, and says how to hear of a change.
#pragma once

#include <chrono>
#include <optional>
#include <span>
#include <utility>

#include "os/handle.hpp"
#include "os/windows/win32.hpp"

namespace pagecl::os {

class Object {
 public:
  struct State {
    bool readable = false;
    bool writable = false;
    bool closed = false;
    /// An event that is set after each change, and that a wait resets. So only one thread may wait for an object.
    HANDLE changed = nullptr;
    /// For an object without an event: how long to wait before polling it again.
    std::optional<std::chrono::nanoseconds> pause = std::nullopt;
  };

  Object() = default;
  virtual ~Object() = default;
  Object(const Object&) = delete;
  Object& operator=(const Object&) = delete;

  virtual State state() { return {}; }
  virtual std::optional<std::size_t> read(std::span<std::byte> /*into*/) { return std::nullopt; }
  virtual std::optional<std::size_t> write(std::span<const std::byte> /*from*/) { return std::nullopt; }
  virtual void drain();
};

template <class Kind, class... Arguments>
Handle makeHandle(Arguments&&... arguments) {
  return Handle(new Kind(std::forward<Arguments>(arguments)...));
}

/// Throws `std::bad_cast` if the handle is of another kind.
template <class Kind>
Kind& objectOf(const Handle& handle) {
  return dynamic_cast<Kind&>(*handle.native());
}

Kernel makeEvent();

}  // namespace pagecl::os

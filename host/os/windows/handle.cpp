#include "os/handle.hpp"

#include <algorithm>
#include <array>
#include <atomic>

#include "os/windows/object.hpp"

namespace pagecl::os {
namespace {

class Ringer final : public Object {
 public:
  void ring() {
    if (!rung_.exchange(true)) SetEvent(changed_.get());
  }
  State state() override { return {.readable = rung_, .changed = changed_.get()}; }
  void drain() override { rung_ = false; }

 private:
  Kernel changed_ = makeEvent();
  std::atomic<bool> rung_ = false;
};

/// The time-out of a plain wait is rounded up to the system's tick of 16 ms, which would be added to every short
/// kernel.
HANDLE timerFor(std::chrono::nanoseconds time) {
  // CREATE_WAITABLE_TIMER_HIGH_RESOLUTION, which MinGW's headers lack.
  constexpr DWORD highResolution = 2;
  // MinGW destroys a thread's variables after it has freed their memory, so the timer lasts as long as the process.
  thread_local HANDLE timer =
      own(CreateWaitableTimerExW(nullptr, nullptr, highResolution, TIMER_ALL_ACCESS), "create a timer").release();
  LARGE_INTEGER due;
  due.QuadPart = -(time.count() / 100) - 1;
  check(SetWaitableTimer(timer, &due, 0, nullptr, nullptr, FALSE), "set a timer");
  return timer;
}

}  // namespace

Kernel makeEvent() { return own(CreateEventW(nullptr, FALSE, FALSE, nullptr), "create an event"); }

void Object::drain() {
  std::array<std::byte, 4096> discarded;
  while (read(discarded) == discarded.size()) continue;
}

Handle::~Handle() { delete native_; }

std::optional<std::size_t> Handle::read(std::span<std::byte> into) const {
  return native_ != nullptr ? native_->read(into) : std::nullopt;
}

std::optional<std::size_t> Handle::write(std::span<const std::byte> from) const {
  return native_ != nullptr ? native_->write(from) : std::nullopt;
}

void Handle::drain() const {
  if (native_ != nullptr) native_->drain();
}

void wait(std::span<Interest> interests, std::optional<std::chrono::nanoseconds> limit) {
  const auto start = std::chrono::steady_clock::now();
  for (;;) {
    std::optional<std::chrono::nanoseconds> pause;
    if (limit) pause = *limit - (std::chrono::steady_clock::now() - start);
    bool done = pause && pause->count() <= 0;
    std::vector<HANDLE> signals;
    for (Interest& interest : interests) {
      const bool exists = interest.handle != nullptr && *interest.handle;
      const Object::State state = exists ? interest.handle->native()->state() : Object::State();
      interest.readable = interest.read && state.readable;
      interest.closed = state.closed;
      done = done || interest.readable || interest.closed || (interest.write && state.writable);
      if (state.changed != nullptr && std::ranges::count(signals, state.changed) == 0) signals.push_back(state.changed);
      if (state.pause && (!pause || *state.pause < *pause)) pause = state.pause;
    }
    if (done) return;
    if (pause) signals.push_back(timerFor(*pause));
    const DWORD result = WaitForMultipleObjects(static_cast<DWORD>(signals.size()), signals.data(), FALSE, INFINITE);
    check(result != WAIT_FAILED, "wait");
  }
}

Bell::Bell() : handle_(makeHandle<Ringer>()) {}

void Bell::ring() const { objectOf<Ringer>(handle_).ring(); }

}  // namespace pagecl::os

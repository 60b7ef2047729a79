// Ends the process when a call into a driver does not come back.
#pragma once

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <cstdint>
#include <mutex>
#include <thread>

#include "os/process.hpp"
#include "wire/packet.hpp"

namespace pagecl::worker {

class Watchdog {
 public:
  explicit Watchdog(std::chrono::seconds limit)
      : limit_(limit), thread_([this](const std::stop_token& stop) { watch(stop); }) {}

  void setLimit(std::chrono::seconds limit) { limit_ = limit; }

  /// Each `enter` must be followed by a `leave` within the limit.
  void enter() { step_.store(++steps_, std::memory_order_relaxed); }
  void leave() { step_.store(0, std::memory_order_relaxed); }

 private:
  void watch(const std::stop_token& stop) {
    constexpr std::chrono::seconds period(1);
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any timer;
    std::uint64_t seen = 0;
    std::chrono::seconds stuck(0);
    while (!timer.wait_for(lock, stop, period, [&stop] { return stop.stop_requested(); })) {
      const std::uint64_t step = step_.load(std::memory_order_relaxed);
      stuck = step != 0 && step == seen ? stuck + period : std::chrono::seconds(0);
      seen = step;
      if (stuck >= limit_.load()) os::exitNow(wire::overdueExitCode);
    }
  }

  std::atomic<std::chrono::seconds> limit_;
  std::uint64_t steps_ = 0;
  std::atomic<std::uint64_t> step_ = 0;
  std::jthread thread_;
};

}  // namespace pagecl::worker

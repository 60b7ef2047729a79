#pragma once

#include <condition_variable>
#include <mutex>

namespace pagecl::site {

/// Lets a fixed number of threads in at a time; lock it like a mutex. g++ 12's `std::counting_semaphore` can miss a
/// wake-up.
class Permits {
 public:
  explicit Permits(int count) : free_(count) {}

  void lock() {
    std::unique_lock guard(mutex_);
    freed_.wait(guard, [this] { return free_ > 0; });
    --free_;
  }

  void unlock() {
    const std::lock_guard guard(mutex_);
    ++free_;
    freed_.notify_one();
  }

 private:
  std::mutex mutex_;
  std::condition_variable freed_;
  int free_;
};

}  // namespace pagecl::site

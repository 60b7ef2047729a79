// Lets driver and compiler threads wake a session. A driver can call back after the session has gone, so callbacks
// carry no pointer and wake whichever sessions exist.
#pragma once

#include <mutex>
#include <set>

#include "session/session.hpp"

namespace pagecl::session {

class Waker {
 public:
  explicit Waker(Output& output) : output_(output) {
    const std::scoped_lock lock(mutex_);
    wakers_.insert(this);
  }
  ~Waker() {
    const std::scoped_lock lock(mutex_);
    wakers_.erase(this);
  }
  Waker(const Waker&) = delete;
  Waker& operator=(const Waker&) = delete;

  static void wakeAll() {
    const std::scoped_lock lock(mutex_);
    for (Waker* waker : wakers_) waker->output_.wake();
  }

 private:
  static inline std::mutex mutex_;
  static inline std::set<Waker*> wakers_;
  Output& output_;
};

}  // namespace pagecl::session

// What a driver prints. A thread keeps the pipe empty, so printing never blocks, even while the loop is in the driver.
#pragma once

#include <atomic>
#include <functional>
#include <mutex>
#include <string>
#include <thread>

#include "os/handle.hpp"

namespace pagecl::worker {

class Capture {
 public:
  static constexpr std::size_t maxBytes = 1 << 20;

  /// `arrived` is called, on any thread, when text starts to wait.
  Capture(os::Handle pipe, std::function<void()> arrived);
  ~Capture();
  Capture(const Capture&) = delete;
  Capture& operator=(const Capture&) = delete;

  [[nodiscard]] bool waiting() const { return waiting_; }
  /// All that has been printed since the last call. Once `maxBytes` have been taken since the last `renew`, more is
  /// only counted, and `renew` puts a line about it at the end.
  std::string take(bool renew);

 private:
  void collect();

  os::Handle pipe_;
  os::Bell stop_;
  std::function<void()> arrived_;
  std::mutex mutex_;
  std::string text_;
  std::size_t allowance_ = maxBytes;
  std::size_t dropped_ = 0;
  std::atomic<bool> waiting_ = false;
  std::thread thread_;
};

}  // namespace pagecl::worker

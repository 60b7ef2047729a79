// Copies memory on several threads. One core moves less than a GPU's link does.
#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <span>
#include <thread>
#include <vector>

namespace pagecl::worker {

class ParallelCopy {
 public:
  /// By default the copy takes a quarter of the cores, up to four, counting the calling thread.
  explicit ParallelCopy(unsigned helpers = std::clamp(std::thread::hardware_concurrency() / 4, 1U, 4U) - 1)
      : helpers_(helpers) {}
  ParallelCopy(const ParallelCopy&) = delete;
  ParallelCopy& operator=(const ParallelCopy&) = delete;
  ~ParallelCopy();

  /// Returns when the copy is done. The first large one starts the threads.
  void copy(std::byte* to, std::span<const std::byte> from);

 private:
  void help();
  /// Returns false if no chunk was left.
  bool copyChunk();

  unsigned helpers_;
  std::byte* to_ = nullptr;
  std::span<const std::byte> from_;
  /// How many chunks no thread has taken yet, and how many are not yet copied.
  std::atomic<int> untaken_ = 0;
  std::atomic<int> unfinished_ = 0;
  /// Sleeping threads wait for this to change.
  std::atomic<std::uint32_t> round_ = 0;
  std::atomic<bool> stopping_ = false;
  std::vector<std::jthread> threads_;
};

}  // namespace pagecl::worker

#include "worker/parallel_copy.hpp"

#include <algorithm>
#include <chrono>
#include <cstring>

namespace pagecl::worker {
namespace {

constexpr std::size_t chunkBytes = 128U << 10;

}  // namespace

ParallelCopy::~ParallelCopy() {
  stopping_ = true;
  ++round_;
  round_.notify_all();
}

void ParallelCopy::copy(std::byte* to, std::span<const std::byte> from) {
  to_ = to;
  from_ = from;
  const auto chunks = static_cast<int>((from.size() + chunkBytes - 1) / chunkBytes);
  unfinished_ = chunks;
  untaken_ = chunks;
  if (chunks > 2) {
    while (threads_.size() < helpers_) threads_.emplace_back([this] { help(); });
    ++round_;
    round_.notify_all();
  }
  while (copyChunk()) {
  }
  while (unfinished_ > 0) std::this_thread::yield();
}

bool ParallelCopy::copyChunk() {
  int left = untaken_;
  while (left > 0 && !untaken_.compare_exchange_weak(left, left - 1)) {
  }
  if (left <= 0) return false;
  const std::size_t at = (left - 1) * chunkBytes;
  std::memcpy(to_ + at, from_.data() + at, std::min(chunkBytes, from_.size() - at));
  --unfinished_;
  return true;
}

void ParallelCopy::help() {
  // The parts of a transfer follow each other sooner than a sleeping thread wakes.
  constexpr std::chrono::microseconds awake(1000);
  for (auto last = std::chrono::steady_clock::now();;) {
    const std::uint32_t round = round_;
    if (stopping_) return;
    if (!copyChunk()) {
      if (std::chrono::steady_clock::now() - last < awake) {
        std::this_thread::yield();
        continue;
      }
      round_.wait(round);
    }
    last = std::chrono::steady_clock::now();
  }
}

}  // namespace pagecl::worker

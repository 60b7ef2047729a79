#include "worker/capture.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "wire/stream.hpp"

namespace pagecl::worker {

Capture::Capture(os::Handle pipe, std::function<void()> arrived)
    : pipe_(std::move(pipe)), arrived_(std::move(arrived)), thread_([this] {
        for (;;) {
          std::array<os::Interest, 2> interests{{{&pipe_, true}, {&stop_.handle(), true}}};
          os::wait(interests, std::nullopt);
          if (!interests[0].readable && (interests[0].closed || interests[1].readable)) return;
          const std::lock_guard lock(mutex_);
          collect();
          if (!text_.empty() && !waiting_.exchange(true)) arrived_();
        }
      }) {}

Capture::~Capture() {
  stop_.ring();
  thread_.join();
}

std::string Capture::take(bool renew) {
  const std::lock_guard lock(mutex_);
  collect();
  if (renew) {
    if (dropped_ > 0) {
      text_ += "\n[PageCL dropped " + std::to_string(dropped_) + " bytes: it keeps 1 MiB of output between waits]\n";
    }
    allowance_ = maxBytes;
    dropped_ = 0;
  }
  waiting_ = false;
  return std::exchange(text_, {});
}

void Capture::collect() {
  // The rounds are counted, so that a kernel that never stops printing cannot hold the caller here.
  constexpr int mostRounds = 1024;
  std::array<std::byte, 64 << 10> block;
  for (int round = 0; round < mostRounds; ++round) {
    const std::size_t count = pipe_.read(block).value_or(0);
    const std::size_t kept = std::min(count, allowance_);
    text_ += wire::textOf(std::span(block).first(kept));
    allowance_ -= kept;
    dropped_ += count - kept;
    // A read that fills less than half of the block has taken all that there was, even if line ends have shrunk.
    if (count < block.size() / 2 - 1) return;
  }
}

}  // namespace pagecl::worker

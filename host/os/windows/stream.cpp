#include "os/windows/stream.hpp"

#include <fcntl.h>
#include <io.h>

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <cstdlib>
#include <cstring>
#include <deque>
#include <mutex>
#include <thread>

#include "os/windows/object.hpp"

namespace pagecl::os {
namespace {

constexpr DWORD pipeBytes = 256 << 10;
/// A pipe's end shows only behind its data. So a stream that nobody reads still takes in a little, now and then.
constexpr DWORD trickleBytes = 32 << 10;
constexpr std::chrono::milliseconds tricklePeriod(250);

std::atomic<std::size_t> undeliveredBytes = 0;

/// What a stream shares with its threads, which can outlive it inside a call that blocks.
struct Buffers {
  std::mutex mutex;
  std::condition_variable roomMade;
  std::condition_variable filled;
  Kernel changed = makeEvent();
  std::deque<std::vector<std::byte>> incoming;
  std::size_t takenOfFirst = 0;
  std::size_t incomingBytes = 0;
  std::vector<std::byte> outgoing;
  bool inputEnded = false;
  bool outputEnded = false;
  bool abandoned = false;
};

void pumpIn(const std::shared_ptr<Buffers>& buffers, const Kernel& pipe) {
  std::vector<std::byte> block(pipeBytes);
  for (DWORD wanted = pipeBytes;;) {
    DWORD count = 0;
    // No bytes mean the end, unless a pipe's other end has written none.
    const bool open = ReadFile(pipe.get(), block.data(), wanted, &count, nullptr) != 0 &&
                      (count > 0 || PeekNamedPipe(pipe.get(), nullptr, 0, nullptr, nullptr, nullptr) != 0);
    std::vector<std::byte> piece(block.data(), block.data() + count);
    std::unique_lock lock(buffers->mutex);
    const bool wasEmpty = buffers->incoming.empty();
    if (count > 0) buffers->incoming.push_back(std::move(piece));
    buffers->incomingBytes += count;
    buffers->inputEnded = !open;
    if (wasEmpty || !open) SetEvent(buffers->changed.get());
    if (!open) return;
    const auto hasRoom = [&] { return buffers->incomingBytes < pipeBytes || buffers->abandoned; };
    wanted = buffers->roomMade.wait_for(lock, tricklePeriod, hasRoom) ? pipeBytes : trickleBytes;
    if (buffers->abandoned) return;
  }
}

void pumpOut(const std::shared_ptr<Buffers>& buffers, const Kernel& pipe) {
  std::vector<std::byte> block;
  for (bool open = true; open; block.clear()) {
    {
      std::unique_lock lock(buffers->mutex);
      buffers->filled.wait(lock, [&] { return !buffers->outgoing.empty() || buffers->abandoned; });
      if (buffers->outgoing.empty()) return;
      block.swap(buffers->outgoing);
    }
    if (block.size() == pipeBytes) SetEvent(buffers->changed.get());
    for (DWORD done = 0, count = 0; open && done < block.size(); done += count) {
      open = WriteFile(pipe.get(), &block[done], static_cast<DWORD>(block.size()) - done, &count, nullptr) != 0;
    }
    undeliveredBytes -= block.size();
  }
  const std::lock_guard lock(buffers->mutex);
  undeliveredBytes -= buffers->outgoing.size();
  buffers->outputEnded = true;
  SetEvent(buffers->changed.get());
}

class Stream final : public Object {
 public:
  Stream(Kernel reading, Kernel writing) : reads_(reading != nullptr), writes_(writing != nullptr) {
    if (reads_) std::thread(pumpIn, buffers_, std::move(reading)).detach();
    if (writes_) std::thread(pumpOut, buffers_, std::move(writing)).detach();
  }

  ~Stream() override {
    const std::lock_guard lock(buffers_->mutex);
    buffers_->abandoned = true;
    buffers_->roomMade.notify_one();
    buffers_->filled.notify_one();
  }

  State state() override {
    const std::lock_guard lock(buffers_->mutex);
    return {.readable = !buffers_->incoming.empty(),
            .writable = buffers_->outgoing.size() < pipeBytes,
            .closed = reads_ ? buffers_->inputEnded : buffers_->outputEnded,
            .changed = buffers_->changed.get()};
  }

  std::optional<std::size_t> read(std::span<std::byte> into) override {
    const std::lock_guard lock(buffers_->mutex);
    auto& incoming = buffers_->incoming;
    if (incoming.empty() && (buffers_->inputEnded || !reads_)) return std::nullopt;
    std::size_t done = 0;
    while (done < into.size() && !incoming.empty()) {
      const std::size_t count = std::min(into.size() - done, incoming.front().size() - buffers_->takenOfFirst);
      std::memcpy(&into[done], &incoming.front()[buffers_->takenOfFirst], count);
      done += count;
      buffers_->takenOfFirst += count;
      if (buffers_->takenOfFirst < incoming.front().size()) break;
      incoming.pop_front();
      buffers_->takenOfFirst = 0;
    }
    buffers_->incomingBytes -= done;
    if (done > 0) buffers_->roomMade.notify_one();
    return done;
  }

  std::optional<std::size_t> write(std::span<const std::byte> from) override {
    const std::lock_guard lock(buffers_->mutex);
    if (buffers_->outputEnded || !writes_) return std::nullopt;
    auto& outgoing = buffers_->outgoing;
    const std::size_t count = std::min(from.size(), pipeBytes - outgoing.size());
    outgoing.insert(outgoing.end(), from.data(), from.data() + count);
    undeliveredBytes += count;
    buffers_->filled.notify_one();
    return count;
  }

 private:
  std::shared_ptr<Buffers> buffers_ = std::make_shared<Buffers>();
  bool reads_;
  bool writes_;
};

}  // namespace

Pipe::Pipe() {
  HANDLE readEnd = nullptr;
  HANDLE writeEnd = nullptr;
  check(CreatePipe(&readEnd, &writeEnd, nullptr, pipeBytes), "create a pipe");
  reading.reset(readEnd);
  writing.reset(writeEnd);
}

Handle makeStream(Kernel reading, Kernel writing) { return makeHandle<Stream>(std::move(reading), std::move(writing)); }

void awaitDelivery() {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::milliseconds(700);
  while (undeliveredBytes > 0 && std::chrono::steady_clock::now() < deadline) Sleep(1);
}

Stdio takeStdio() {
  Kernel input = duplicate(GetStdHandle(STD_INPUT_HANDLE));
  Kernel output = duplicate(GetStdHandle(STD_OUTPUT_HANDLE));
  // This must come before the first read. While that blocks, so does any other use of the pipe, such as a DLL's look
  // at the standard streams as it loads.
  const int nothing = _open("NUL", _O_RDWR);
  _dup2(nothing, 0);
  _dup2(nothing, 1);
  _close(nothing);
  std::atexit(awaitDelivery);
  return {makeStream(std::move(input), {}), makeStream({}, std::move(output))};
}

}  // namespace pagecl::os

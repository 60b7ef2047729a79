#include "os/windows/capture.hpp"

#include <atomic>

#include "os/windows/object.hpp"

namespace pagecl::os {
namespace {

/// How often the file is polled. Only text that no reply follows waits this long.
constexpr std::chrono::milliseconds lookPeriod(100);

std::filesystem::path captureFile(const CacheFolders& cache, StandardStream stream) {
  return cache.spare / (stream == StandardStream::output ? "output.txt" : "errors.txt");
}

/// A driver built with Microsoft's compiler prints through Windows's newer C library, which holds text back from a
/// file until it is flushed. The host's own `fflush` reaches only the library that the host was built with.
void flushUniversalRuntime() {
  static const auto flush = reinterpret_cast<int (*)(void*)>(reinterpret_cast<void*>(
      GetProcAddress(LoadLibraryExW(L"ucrtbase.dll", nullptr, LOAD_LIBRARY_SEARCH_SYSTEM32), "fflush")));
  if (flush != nullptr) flush(nullptr);
}

/// Reads a file as it grows, and takes out the carriage return that a driver's C library puts before each line feed.
class Follower final : public Object {
 public:
  /// It starts at the end, since what a driver prints as it loads is no kernel's.
  explicit Follower(Kernel file) : file_(std::move(file)) {
    flushUniversalRuntime();
    LARGE_INTEGER end{};
    SetFilePointerEx(file_.get(), {}, &end, FILE_END);
    taken_ = end.QuadPart;
  }

  State state() override {
    flushUniversalRuntime();
    LARGE_INTEGER size{};
    GetFileSizeEx(file_.get(), &size);
    return {.readable = size.QuadPart > taken_, .pause = lookPeriod};
  }

  std::optional<std::size_t> read(std::span<std::byte> into) override {
    flushUniversalRuntime();
    DWORD count = 0;
    if (ReadFile(file_.get(), into.data(), static_cast<DWORD>(into.size()), &count, nullptr) == 0) return 0;
    // Its line feed may be the next byte, so a carriage return at the end of a full block is read again.
    if (count > 1 && count == into.size() && into.back() == std::byte{'\r'}) {
      LARGE_INTEGER back;
      back.QuadPart = -1;
      SetFilePointerEx(file_.get(), back, nullptr, FILE_CURRENT);
      --count;
    }
    taken_ += count;
    std::size_t kept = 0;
    for (std::size_t at = 0; at < count; ++at) {
      if (into[at] != std::byte{'\r'} || at + 1 == count || into[at + 1] != std::byte{'\n'}) into[kept++] = into[at];
    }
    return kept;
  }

 private:
  Kernel file_;
  /// One thread waits while another reads.
  std::atomic<LONGLONG> taken_ = 0;
};

}  // namespace

Kernel createCaptureFile(const CacheFolders& cache, StandardStream stream) {
  const auto path = captureFile(cache, stream);
  Kernel file = openFile(path, GENERIC_WRITE, CREATE_ALWAYS, FILE_ATTRIBUTE_TEMPORARY);
  check(file != nullptr, "write", path);
  return file;
}

Handle capture(StandardStream stream) {
  const CacheFolders cache = inheritedCache();
  const auto path = captureFile(cache, stream);
  Kernel file = openFile(path, GENERIC_READ);
  check(file != nullptr, "read", path);
  return makeHandle<Follower>(std::move(file));
}

}  // namespace pagecl::os

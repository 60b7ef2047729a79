#include "os/windows/memory.hpp"

#include <algorithm>
#include <cstring>

#include "os/files.hpp"

namespace pagecl::os {
namespace {

constexpr std::chrono::microseconds shortestPause(250);
constexpr std::chrono::microseconds longestPause(16'000);
/// A pause is this fraction of the time since the last write, which bounds what the polling adds to a page's own
/// pauses.
constexpr int pauseFraction = 64;

}  // namespace

std::shared_ptr<std::byte> Memory::map(std::size_t size) const {
  void* start = MapViewOfFile(section(), FILE_MAP_READ | FILE_MAP_WRITE, 0, 0, size);
  check(start != nullptr, "map the shared file");
  return {static_cast<std::byte*>(start), UnmapViewOfFile};
}

std::optional<std::size_t> Memory::read(std::span<std::byte> into) {
  std::memcpy(into.data(), map(into.size()).get(), into.size());
  return into.size();
}

Object::State Watch::state() {
  const auto quiet = std::chrono::steady_clock::now() - lastChange_;
  return {.readable = std::memcmp(seen_.data(), page_.get(), watchedBytes) != 0,
          .pause = std::clamp<std::chrono::nanoseconds>(quiet / pauseFraction, shortestPause, longestPause)};
}

void Watch::drain() {
  std::memcpy(seen_.data(), page_.get(), watchedBytes);
  lastChange_ = std::chrono::steady_clock::now();
}

Handle makeMemory(HANDLE file, std::size_t size) {
  HANDLE section = CreateFileMappingW(file, nullptr, PAGE_READWRITE, static_cast<DWORD>(size >> 32),
                                      static_cast<DWORD>(size), nullptr);
  return makeHandle<Memory>(own(section, "map the shared file"));
}

std::span<std::byte> mapShared(const Handle& file, std::size_t size) {
  // The views are unmapped as the process exits, which is before a supervisor deletes its shared files.
  static std::vector<std::shared_ptr<std::byte>> views;
  return {views.emplace_back(mapSharedOwned(file, size)).get(), size};
}

std::shared_ptr<std::byte> mapSharedOwned(const Handle& file, std::size_t size) {
  return objectOf<Memory>(file).map(size);
}

Handle createMemoryFile(std::size_t size) { return makeMemory(INVALID_HANDLE_VALUE, size); }

bool writeAt(const Handle& file, std::uint64_t offset, std::span<const std::byte> bytes) try {
  std::memcpy(objectOf<Memory>(file).map(offset + bytes.size()).get() + offset, bytes.data(), bytes.size());
  return true;
} catch (const std::system_error&) {
  return false;
}

void erase(const Handle& file, std::uint64_t start, std::uint64_t end) {
  std::memset(objectOf<Memory>(file).map(end).get() + start, 0, end - start);
}

Handle watchWrites(const Handle& file) { return makeHandle<Watch>(duplicate(objectOf<Memory>(file).section())); }

}  // namespace pagecl::os

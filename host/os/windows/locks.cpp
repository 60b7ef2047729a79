// Windows can tell whether a range is locked only by locking it, and a process's own locks count against it too.
#include <set>

#include "os/files.hpp"
#include "os/windows/object.hpp"

namespace pagecl::os {
namespace {

/// Held around each attempt, so that one process's question does not make another's attempt fail.
constexpr std::uint64_t turnLock = 1ULL << 62;

OVERLAPPED placeOf(std::uint64_t offset) {
  OVERLAPPED place{};
  place.Offset = static_cast<DWORD>(offset);
  place.OffsetHigh = static_cast<DWORD>(offset >> 32);
  return place;
}

class LockFile final : public Object {
 public:
  explicit LockFile(const std::filesystem::path& path)
      : file_(openFile(path, GENERIC_READ | GENERIC_WRITE, OPEN_ALWAYS)) {
    if (!file_) fail(GetLastError(), "open", path);
  }

  /// Unless they are released here, Windows may keep the locks until some time after the file is closed.
  ~LockFile() override {
    for (const std::uint64_t number : held) unlock(number, 1);
  }

  bool lock(std::uint64_t first, std::uint64_t count, DWORD flags) {
    OVERLAPPED place = placeOf(first);
    const bool taken = LockFileEx(file_.get(), LOCKFILE_EXCLUSIVE_LOCK | flags, 0, static_cast<DWORD>(count),
                                  static_cast<DWORD>(count >> 32), &place) != 0;
    check(taken || GetLastError() == ERROR_LOCK_VIOLATION, "take a lock");
    return taken;
  }

  void unlock(std::uint64_t first, std::uint64_t count) {
    OVERLAPPED place = placeOf(first);
    UnlockFileEx(file_.get(), 0, static_cast<DWORD>(count), static_cast<DWORD>(count >> 32), &place);
  }

  bool isFree(std::uint64_t first, std::uint64_t end) {
    if (first == end) return true;
    if (!lock(first, end - first, LOCKFILE_FAIL_IMMEDIATELY)) return false;
    unlock(first, end - first);
    return true;
  }

  std::set<std::uint64_t> held;

 private:
  Kernel file_;
};

}  // namespace

Locks::Locks(const std::filesystem::path& path) {
  createPrivateFolder(path.parent_path());
  file_ = makeHandle<LockFile>(path);
}

void Locks::take(std::uint64_t number) const {
  auto& file = objectOf<LockFile>(file_);
  check(file.lock(number, 1, 0), "take a lock");
  file.held.insert(number);
}

bool Locks::tryTake(std::uint64_t number) const {
  auto& file = objectOf<LockFile>(file_);
  file.lock(turnLock, 1, 0);
  const bool taken = file.lock(number, 1, LOCKFILE_FAIL_IMMEDIATELY);
  file.unlock(turnLock, 1);
  if (taken) file.held.insert(number);
  return taken;
}

bool Locks::othersHoldAny(std::uint64_t first, std::uint64_t count) const try {
  auto& file = objectOf<LockFile>(file_);
  const std::uint64_t end = first + count;
  file.lock(turnLock, 1, 0);
  bool free = true;
  for (auto ours = file.held.lower_bound(first); ours != file.held.end() && *ours < end; ++ours) {
    free = free && file.isFree(first, *ours);
    first = *ours + 1;
  }
  free = free && file.isFree(first, end);
  file.unlock(turnLock, 1);
  return !free;
} catch (const std::system_error&) {
  return true;
}

}  // namespace pagecl::os

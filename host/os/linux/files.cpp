#include "os/files.hpp"

#include <fcntl.h>
#include <sys/inotify.h>
#include <sys/mman.h>
#include <sys/random.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cstdlib>

#include "os/linux/check.hpp"

namespace pagecl::os {
namespace {

struct flock lockRange(std::uint64_t first, std::uint64_t count) {
  return {F_WRLCK, SEEK_SET, static_cast<off_t>(first), static_cast<off_t>(count), 0};
}

}  // namespace

std::optional<std::string> readFile(const std::filesystem::path& path) {
  const Handle file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (!file && (errno == ENOENT || errno == ENOTDIR)) return std::nullopt;
  check(file.native(), "read", path.native());
  std::string content;
  std::array<char, 65536> block;
  while (const auto count = check(::read(file.native(), block.data(), block.size()), "read", path.native())) {
    content.append(block.data(), count);
  }
  return content;
}

void replaceFile(const std::filesystem::path& path, std::string_view content) {
  const auto target = std::filesystem::weakly_canonical(std::filesystem::absolute(path));
  std::filesystem::create_directories(target.parent_path());
  std::string draft = target.native() + ".XXXXXX";
  const Handle file(check(mkostemp(draft.data(), O_CLOEXEC), "write", path.native()));
  try {
    struct stat old {};
    fchmod(file.native(), stat(target.c_str(), &old) == 0 ? old.st_mode & 0777 : 0644);
    while (!content.empty()) {
      content.remove_prefix(check(::write(file.native(), content.data(), content.size()), "write", path.native()));
    }
    check(fsync(file.native()), "write", path.native());
    check(rename(draft.c_str(), target.c_str()), "replace", path.native());
  } catch (const std::system_error&) {
    unlink(draft.c_str());
    throw;
  }
}

void createPrivateFolder(const std::filesystem::path& path) {
  if (path.empty() || std::filesystem::is_directory(path)) return;
  createPrivateFolder(path.parent_path());
  if (mkdir(path.c_str(), 0700) < 0 && errno != EEXIST) check(-1, "create", path.native());
}

bool isLink(const std::filesystem::path& path) {
  std::error_code missing;
  return std::filesystem::is_symlink(path, missing);
}

std::uint64_t currentSize(const std::filesystem::path& path, std::error_code& error) {
  return std::filesystem::file_size(path, error);
}

void requireRoom(const std::filesystem::path& folder, std::size_t bytes) {
  std::string name = folder / "room.XXXXXX";
  const Handle file(check(mkostemp(name.data(), O_CLOEXEC), "write in", folder.native()));
  unlink(name.c_str());
  errno = posix_fallocate(file.native(), 0, static_cast<off_t>(bytes));
  check(-errno, "write in", folder.native());
}

std::string fileStamp(const std::filesystem::path& path) {
  struct stat file {};
  if (stat(path.c_str(), &file) < 0) return {};
  return std::to_string(file.st_ino) + ' ' + std::to_string(file.st_size) + ' ' + std::to_string(file.st_ctim.tv_sec) +
         ' ' + std::to_string(file.st_ctim.tv_nsec);
}

Locks::Locks(const std::filesystem::path& path) {
  createPrivateFolder(path.parent_path());
  file_ = Handle(check(open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600), "open", path.native()));
}

void Locks::take(std::uint64_t number) const {
  auto range = lockRange(number, 1);
  check(TEMP_FAILURE_RETRY(fcntl(file_.native(), F_OFD_SETLKW, &range)), "take a lock");
}

bool Locks::tryTake(std::uint64_t number) const {
  auto range = lockRange(number, 1);
  if (fcntl(file_.native(), F_OFD_SETLK, &range) == 0) return true;
  if (errno != EAGAIN && errno != EACCES) check(-1, "take a lock");
  return false;
}

bool Locks::othersHoldAny(std::uint64_t first, std::uint64_t count) const {
  auto range = lockRange(first, count);
  return fcntl(file_.native(), F_OFD_GETLK, &range) < 0 || range.l_type != F_UNLCK;
}

std::span<std::byte> mapShared(const Handle& file, std::size_t size) {
  void* memory = mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_SHARED, file.native(), 0);
  if (memory == MAP_FAILED) check(-1, "map the shared file");
  return {static_cast<std::byte*>(memory), size};
}

std::shared_ptr<std::byte> mapSharedOwned(const Handle& file, std::size_t size) {
  return {mapShared(file, size).data(), [size](std::byte* start) { munmap(start, size); }};
}

Handle createMemoryFile(std::size_t size) {
  Handle file(check(memfd_create("pagecl", MFD_CLOEXEC), "create a file in memory"));
  check(ftruncate(file.native(), static_cast<off_t>(size)), "create a file in memory");
  return file;
}

bool writeAt(const Handle& file, std::uint64_t offset, std::span<const std::byte> bytes) {
  return pwrite(file.native(), bytes.data(), bytes.size(), static_cast<off_t>(offset)) == std::ssize(bytes);
}

void erase(const Handle& file, std::uint64_t start, std::uint64_t end) {
  fallocate(file.native(), FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE, static_cast<off_t>(start),
            static_cast<off_t>(end - start));
}

Handle watchWrites(const Handle& file) {
  Handle watch(check(inotify_init1(IN_CLOEXEC | IN_NONBLOCK), "watch a file (see fs.inotify.max_user_instances)"));
  const std::string path = "/proc/self/fd/" + std::to_string(file.native());
  check(inotify_add_watch(watch.native(), path.c_str(), IN_MODIFY), "watch a file (see fs.inotify.max_user_watches)");
  return watch;
}

void fillRandom(std::span<std::byte> bytes) { check(getentropy(bytes.data(), bytes.size()), "get random bytes"); }

}  // namespace pagecl::os

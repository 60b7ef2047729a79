#include "supervisor/kernel_cache.hpp"

#include <algorithm>
#include <fstream>
#include <string>

#include "os/files.hpp"
#include "os/paths.hpp"
#include "os/worker_cache.hpp"

namespace pagecl::supervisor {
namespace {

namespace fs = std::filesystem;

constexpr std::uint64_t diskBlock = 4096;
constexpr int deepestFolder = 16;
/// No origin has this character.
constexpr std::string_view markEnding = "#";

bool spend(const fs::path& folder, int depth, std::uint64_t& allowance) {
  if (depth > deepestFolder) return false;
  std::error_code error;
  for (fs::directory_iterator at(folder, error), end; !error && at != end; at.increment(error)) {
    std::error_code fault;
    const bool isFolder = fs::is_directory(at->symlink_status(fault)) && !os::isLink(at->path());
    const std::uint64_t size = isFolder || fault ? 0 : os::currentSize(at->path(), fault);
    if (fault == std::errc::permission_denied) return false;
    const std::uint64_t cost = fault ? diskBlock : std::max(size, diskBlock);
    if (cost > allowance) return false;
    allowance -= cost;
    if (isFolder && !spend(at->path(), depth + 1, allowance)) return false;
  }
  // Drivers remove their temporary folders at any time.
  return !error || error == std::errc::no_such_file_or_directory;
}

/// The little-endian number at `offset`, or 0 past the end.
std::uint64_t numberAt(std::ifstream& file, std::uint64_t offset, std::streamsize bytes) {
  std::uint64_t number = 0;
  file.seekg(static_cast<std::streamoff>(offset)).read(reinterpret_cast<char*>(&number), bytes);
  return file ? number : 0;
}

/// ELF files and LLVM bitcode both state their own length. A file in any other format is taken as whole.
bool isTruncated(const fs::path& path, std::uint64_t size) {
  constexpr std::uint64_t elf64 = 0x02'464c457f;
  constexpr std::uint64_t bitcode = 0xdec04342;
  if (size < 64) return true;
  std::ifstream file(path, std::ios::binary);
  if (numberAt(file, 0, 5) == elf64) {
    // The table of sections comes last. These are its offset, the size of an entry, and the number of entries.
    return numberAt(file, 0x28, 8) + numberAt(file, 0x3a, 2) * numberAt(file, 0x3c, 2) > size;
  }
  if (numberAt(file, 0, 4) != bitcode) return false;
  // LLVM's few top-level blocks each start with two words, the second of which is the block's length in words.
  std::uint64_t end = 4;
  for (int block = 0; block < 16 && end + 8 <= size; ++block) end += 8 + 4 * numberAt(file, end + 4, 4);
  return end > size || size % 4 != 0;
}

}  // namespace

bool removeTruncatedFiles(const fs::path& folder) {
  bool any = false;
  std::error_code error;
  if (os::isLink(folder / "pocl")) return false;
  for (fs::recursive_directory_iterator at(folder / "pocl", error), end; !error && at != end; at.increment(error)) {
    if (at.depth() >= deepestFolder || os::isLink(at->path())) at.disable_recursion_pending();
    // PoCL writes a file at the top, and moves it down into its place once it is whole.
    if (at.depth() == 0 || (at->path().extension() != ".so" && at->path().extension() != ".bc")) continue;
    std::error_code gone;
    const std::uint64_t size = at->file_size(gone);
    if (!gone && isTruncated(at->path(), size)) any = fs::remove(at->path(), gone) || any;
  }
  return any;
}

fs::path cachesFolder() { return os::cacheFolder() / "kernels"; }

fs::path cacheName(std::string_view origin, std::string_view top) {
  std::string name(origin);
  if (top != origin) name.append("@").append(top);
  std::erase(name, '/');
  return os::folderForName(name);
}

std::vector<fs::path> cachesOfFrames(std::string_view origin) {
  const std::string own = cacheName(origin, origin).string();
  std::vector<fs::path> caches;
  std::error_code missing;
  for (const fs::path& cache : fs::directory_iterator(cachesFolder(), missing)) {
    std::string name = cache.filename().string();
    if (name.ends_with(markEnding)) name.pop_back();
    if (name.starts_with(own + '@') || name.ends_with('@' + own)) caches.push_back(cachesFolder() / name);
  }
  return caches;
}

fs::path markFile(const fs::path& folder) { return fs::path(folder).concat(markEnding); }

void removeCache(const fs::path& folder) {
  fs::remove(markFile(folder));
  os::removeSystemCache(folder);
  emptyFolder(folder);
  fs::remove(folder);
  // A long name is spread over several folders, and each but the last ends in "=".
  std::error_code inUse;
  for (fs::path part = folder.parent_path(); part.string().ends_with('='); part = part.parent_path()) {
    fs::remove(part, inUse);
  }
}

bool isLargerThan(const fs::path& folder, std::uint64_t limit) { return !spend(folder, 0, limit); }

void emptyFolder(const fs::path& folder) noexcept {
  if (os::isLink(folder)) return;
  std::error_code error;
  for (fs::directory_iterator at(folder, error), end; !error && at != end; at.increment(error)) {
    std::error_code ignored;
    // A worker can make a folder that cannot be listed until its mode is mended.
    if (!os::isLink(at->path()) && at->is_directory(ignored)) {
      fs::permissions(at->path(), fs::perms::owner_all, ignored);
      emptyFolder(at->path());
    }
    fs::remove(at->path(), ignored);
  }
}

}  // namespace pagecl::supervisor

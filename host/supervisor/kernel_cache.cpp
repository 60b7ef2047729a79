#include "supervisor/kernel_cache.hpp"

#include <algorithm>
#include <string>

namespace pagecl::supervisor {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t longestName = 200;
constexpr std::uint64_t diskBlock = 4096;
constexpr int deepestFolder = 16;

bool spend(const fs::path& folder, int depth, std::uint64_t& allowance) {
  if (depth > deepestFolder) return false;
  std::error_code error;
  for (fs::directory_iterator at(folder, error), end; !error && at != end; at.increment(error)) {
    std::error_code fault;
    const bool isFolder = fs::is_directory(at->symlink_status(fault));
    const std::uint64_t size = isFolder || fault ? 0 : at->file_size(fault);
    if (fault == std::errc::permission_denied) return false;
    const std::uint64_t cost = fault ? diskBlock : std::max(size, diskBlock);
    if (cost > allowance) return false;
    allowance -= cost;
    if (isFolder && !spend(at->path(), depth + 1, allowance)) return false;
  }
  // Drivers remove their temporary folders at any time.
  return !error || error == std::errc::no_such_file_or_directory;
}

}  // namespace

fs::path cacheName(std::string_view origin, std::string_view top) {
  std::string name(origin);
  if (top != origin) name.append("@").append(top);
  std::erase(name, '/');
  std::replace(name.begin(), name.end(), ':', '+');
  fs::path path;
  for (; name.size() > longestName; name.replace(0, longestName, "=")) path /= name.substr(0, longestName) + '=';
  return path / name;
}

bool isLargerThan(const fs::path& folder, std::uint64_t limit) { return !spend(folder, 0, limit); }

void emptyFolder(const fs::path& folder) noexcept {
  std::error_code error;
  for (fs::directory_iterator at(folder, error), end; !error && at != end; at.increment(error)) {
    std::error_code ignored;
    // A worker can make a folder that cannot be listed until its mode is mended.
    if (fs::is_directory(at->symlink_status(ignored))) {
      fs::permissions(at->path(), fs::perms::owner_all, ignored);
      emptyFolder(at->path());
    }
    fs::remove_all(at->path(), ignored);
  }
}

}  // namespace pagecl::supervisor

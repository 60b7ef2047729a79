#include "os/browser.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <filesystem>
#include <fstream>
#include <set>
#include <stdexcept>
#include <string>
#include <vector>

#include "os/linux/aliases.hpp"
#include "os/linux/listing.hpp"
#include "os/paths.hpp"

namespace pagecl::os {
namespace {

namespace fs = std::filesystem;

/// Wrapper scripts can stand between the browser and this process.
constexpr int maxAncestors = 5;
/// Chromium's deepest lock is PROFILE/WebStorage/N/FileSystem/t/Paths/LOCK.
constexpr int maxLockDepth = 6;
constexpr std::chrono::seconds searchTime(5);

pid_t parentOf(pid_t process) {
  std::ifstream status("/proc/" + std::to_string(process) + "/status");
  for (std::string line; std::getline(status, line);) {
    if (line.starts_with("PPid:")) return std::stoi(line.substr(5));
  }
  return 0;
}

std::vector<fs::path> filesOpenIn(pid_t process) {
  std::vector<fs::path> files;
  for (const fs::path& link : entriesOf("/proc/" + std::to_string(process) + "/fd")) {
    std::error_code closed;
    if (fs::path file = fs::read_symlink(link, closed); file.is_absolute()) files.push_back(std::move(file));
  }
  return files;
}

/// The private file systems of the profiles whose lock files are among `openFiles`.
std::vector<fs::path> privateFileSystems(const std::vector<fs::path>& openFiles) {
  std::vector<fs::path> found;
  const auto addEach = [&found](const fs::path& origins, const char* name) {
    for (const fs::path& origin : entriesOf(origins)) {
      std::error_code missing;
      if (fs::is_directory(fs::symlink_status(origin / name, missing))) found.push_back(origin / name);
    }
  };
  std::set<fs::path> seen;
  for (const fs::path& file : openFiles) {
    fs::path folder = file.parent_path();
    if (file.filename() == ".parentlock") addEach(folder / "storage/default", "fs");
    if (file.filename() != "LOCK") continue;
    for (int depth = 0; depth < maxLockDepth; ++depth, folder = folder.parent_path()) {
      if (!seen.insert(folder).second) continue;
      addEach(folder / "File System", "t");
      addEach(folder / "WebStorage", "FileSystem");
    }
  }
  // The browser has the index of a file system open while it is in use. In a large profile, that saves the walk.
  std::stable_partition(found.begin(), found.end(), [&openFiles](const fs::path& folder) {
    const std::string prefix = folder.native() + '/';
    return std::any_of(openFiles.begin(), openFiles.end(),
                       [&prefix](const fs::path& file) { return file.native().starts_with(prefix); });
  });
  return found;
}

/// A Snap or Flatpak Firefox has the desktop start its hosts, so it is not among this process's ancestors.
std::vector<fs::path> locksOfPackagedFirefox() {
  std::vector<fs::path> locks;
  for (const char* profiles :
       {"snap/firefox/common/.mozilla/firefox", "snap/firefox/common/.config/mozilla/firefox",
        ".var/app/org.mozilla.firefox/.mozilla/firefox", ".var/app/org.mozilla.firefox/config/mozilla/firefox"}) {
    for (const fs::path& profile : entriesOf(homeFolder() / profiles)) locks.push_back(profile / ".parentlock");
  }
  return locks;
}

Handle openIfMarked(const fs::path& path, std::string_view nonce, std::size_t size) {
  struct stat status {};
  const auto fits = [&] {
    return S_ISREG(status.st_mode) && status.st_nlink == 1 && static_cast<std::size_t>(status.st_size) == size;
  };
  if (lstat(path.c_str(), &status) < 0 || !fits()) return {};
  Handle file(open(path.c_str(), O_RDWR | O_NOFOLLOW | O_CLOEXEC));
  if (!file || fstat(file.native(), &status) < 0 || !fits()) return {};
  std::string start(nonce.size(), '\0');
  if (pread(file.native(), start.data(), start.size(), 0) < 0 || start != nonce) return {};
  return file;
}

}  // namespace

Handle openOriginPrivateFile(std::string_view nonce, std::size_t size) {
  std::vector<fs::path> folders;
  pid_t ancestor = getppid();
  for (int step = 0; step < maxAncestors && ancestor > 1 && folders.empty(); ++step, ancestor = parentOf(ancestor)) {
    folders = privateFileSystems(filesOpenIn(ancestor));
  }
  for (fs::path& folder : privateFileSystems(locksOfPackagedFirefox())) folders.push_back(std::move(folder));
  if (folders.empty()) throw std::runtime_error("the host found no browser profile with storage on disk");

  const auto deadline = std::chrono::steady_clock::now() + searchTime;
  for (std::size_t next = 0; next < folders.size(); ++next) {
    for (std::vector<fs::path> pending{folders[next]}; !pending.empty();) {
      const fs::path path = std::move(pending.back());
      pending.pop_back();
      if (Handle file = openIfMarked(path, nonce, size)) return withoutPath(std::move(file), path);
      if (std::error_code gone; fs::is_directory(fs::symlink_status(path, gone))) {
        // Chromium numbers its files, so the newest comes off the end first.
        for (fs::path& entry : entriesOf(path)) pending.push_back(std::move(entry));
      }
      if (std::chrono::steady_clock::now() > deadline) {
        throw std::runtime_error("the browser's profile has too many files for the host to search");
      }
    }
  }
  throw std::runtime_error("the file is not on disk in the browser's profile, as happens in a private window");
}

}  // namespace pagecl::os

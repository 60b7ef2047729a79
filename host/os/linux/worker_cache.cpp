// Drivers reach the cache through the working directory, so one `fchdir` moves them all to the spare folder.
#include "os/worker_cache.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <tuple>

#include "os/files.hpp"
#include "os/linux/check.hpp"
#include "os/linux/sandbox.hpp"
#include "os/paths.hpp"

namespace pagecl::os {
namespace {

constexpr const char* currentCache = "/proc/self/cwd";
int spareFolder = -1;

/// PoCL creates its folder only once, and aborts when it finds it gone.
void leaveDeletedCache(int /*signal*/) {
  const int interrupted = errno;
  if (access("pocl", F_OK) < 0 || access("tmp", F_OK) < 0) std::ignore = fchdir(spareFolder);
  errno = interrupted;
}

int openFolder(const std::filesystem::path& path) {
  return check(open(path.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC), "open", path.native());
}

}  // namespace

std::filesystem::path folderForName(std::string_view name) {
  constexpr std::size_t longest = 200;
  std::string rest(name);
  std::replace(rest.begin(), rest.end(), ':', '+');
  std::filesystem::path path;
  for (; rest.size() > longest; rest.replace(0, longest, "=")) path /= rest.substr(0, longest) + '=';
  return path / rest;
}

Environment prepareCache(const CacheFolders& folders) {
  for (const auto& folder : {folders.main, folders.spare}) {
    for (const char* name : {"pocl", "tmp"}) createPrivateFolder(folder / name);
  }
  const std::filesystem::path cache = currentCache;
  return {{"PAGECL_CACHE", folders.main},
          {"PAGECL_SPARE_CACHE", folders.spare},
          {"HOME", cache},
          {"XDG_CACHE_HOME", cache},
          {"TMPDIR", cache / "tmp"},
          {"TEMP", cache / "tmp"},
          {"POCL_CACHE_DIR", cache / "pocl"},
          {"CUDA_CACHE_PATH", folders.main / "cuda"}};
}

std::vector<std::filesystem::path> lastingFolders(const CacheFolders& folders) { return {folders.main}; }

void removeSystemCache(const std::filesystem::path& /*cache*/) {}

CacheFolders inheritedCache() {
  return {environmentVariable("PAGECL_CACHE").value_or(""), environmentVariable("PAGECL_SPARE_CACHE").value_or("")};
}

std::filesystem::path enterCache(const CacheFolders& folders) {
  // The main and the spare folder stay open for the life of the process.
  const int mainFolder = openFolder(folders.main);
  spareFolder = openFolder(folders.spare);
  check(fchdir(mainFolder), "enter", folders.main.native());

  // Unlike inotify, dnotify takes neither a thread nor one of the user's 128 watchers.
  std::signal(SIGURG, leaveDeletedCache);
  fcntl(mainFolder, F_SETSIG, SIGURG);
  fcntl(mainFolder, F_NOTIFY, DN_DELETE | DN_MULTISHOT);
  return currentCache;
}

}  // namespace pagecl::os

#include "os/worker_cache.hpp"

#include "os/files.hpp"
#include "os/paths.hpp"
#include "os/windows/container.hpp"

namespace pagecl::os {

// A path may have only 260 characters in all, and Windows drops a dot from the end of a name.
std::filesystem::path folderForName(std::string_view name) {
  const auto digest = digestOf(name);
  return hexOf(digest[0]) + hexOf(digest[1]) + hexOf(digest[2]) + hexOf(digest[3]);
}

Environment prepareCache(const CacheFolders& folders) {
  // Whoever may write in an empty folder can turn it into a link, and the worker would get rights on its target.
  for (const auto& folder : {folders.main, folders.spare}) {
    if (isLink(folder)) fail(ERROR_ACCESS_DENIED, "use the link", folder);
  }
  for (const char* name : {"pocl", "tmp"}) createPrivateFolder(folders.main / name);
  createPrivateFolder(folders.spare);
  const std::string cache = folders.main.string();
  return {{"PAGECL_CACHE", cache},
          {"PAGECL_SPARE_CACHE", folders.spare.string()},
          {"USERPROFILE", cache},
          {"APPDATA", cache},
          {"POCL_CACHE_DIR", (folders.main / "pocl").string()},
          {"CUDA_CACHE_PATH", (folders.main / "cuda").string()}};
}

// Windows points a container's LOCALAPPDATA at its own folder, and that is where GPU drivers keep their caches.
std::vector<std::filesystem::path> lastingFolders(const CacheFolders& folders) {
  return {folders.main, folderOfContainer(folders.main)};
}

CacheFolders inheritedCache() {
  return {environmentVariable("PAGECL_CACHE").value_or(""), environmentVariable("PAGECL_SPARE_CACHE").value_or("")};
}

}  // namespace pagecl::os

// The folder in which a worker's drivers keep compiled kernels and temporary files.
#pragma once

#include <filesystem>
#include <string_view>
#include <vector>

#include "os/environment.hpp"

namespace pagecl::os {

/// A confined worker can write only to the folders that existed when it started. If the user deletes `main` during a
/// session, the worker carries on in `spare`.
struct CacheFolders {
  std::filesystem::path main;
  std::filesystem::path spare;

  /// Whether nothing outlasts the session, as in a private window.
  [[nodiscard]] bool isFleeting() const { return main == spare; }
};

/// The relative path of the folder for a name without a slash. Different names never get the same or nested ones.
std::filesystem::path folderForName(std::string_view name);

/// For the supervisor: creates the folders, and returns the variables that lead a worker and its drivers to them.
Environment prepareCache(const CacheFolders& folders);

/// For the supervisor: `main`, and any folder that the system itself gives to the workers that use it.
std::vector<std::filesystem::path> lastingFolders(const CacheFolders& folders);

/// For the supervisor: removes what the system itself keeps for the workers of a cache.
void removeSystemCache(const std::filesystem::path& cache);

/// For the worker: the folders of `prepareCache`.
CacheFolders inheritedCache();

}  // namespace pagecl::os

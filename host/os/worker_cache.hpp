// The folder in which a worker's drivers keep compiled kernels and temporary files.
#pragma once

#include <filesystem>

#include "os/environment.hpp"

namespace pagecl::os {

/// A confined worker can write only to the folders that existed when it started. If the user deletes `main` during a
/// session, the worker carries on in `spare`.
struct CacheFolders {
  std::filesystem::path main;
  std::filesystem::path spare;
};

/// For the supervisor: creates the folders, and returns the variables that lead a worker and its drivers to them.
Environment prepareCache(const CacheFolders& folders);

/// For the worker: the folders of `prepareCache`.
CacheFolders inheritedCache();

}  // namespace pagecl::os

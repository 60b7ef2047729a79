// The folder in which a worker's drivers keep compiled kernels and temporary files.
#pragma once

#include <filesystem>

#include "os/process.hpp"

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

/// For the worker, before its system calls are restricted. Returns the path by which drivers reach the folder that is
/// in use.
std::filesystem::path enterCache(const CacheFolders& folders);

}  // namespace pagecl::os

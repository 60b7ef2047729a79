// The steps by which a worker confines itself. All of them must happen before a second thread starts.
#pragma once

#include <cstdint>
#include <filesystem>
#include <vector>

#include "os/confinement.hpp"

namespace pagecl::os {

/// Files, and folders with all that is below them. A path that does not exist is skipped.
struct Access {
  /// The names in a folder, but not its files.
  std::vector<std::filesystem::path> list;
  std::vector<std::filesystem::path> read;
  std::vector<std::filesystem::path> execute;
  std::vector<std::filesystem::path> write;
  /// The files that exist can be written, but not read.
  std::vector<std::filesystem::path> overwrite;
};

/// The paths that the registered drivers need.
Access driverAccess();

/// Returns the path by which drivers reach the folder that is in use.
std::filesystem::path enterCache(const CacheFolders& folders);

/// Limits memory, the size of a file, open files and processes, and gives up an administrator's privileges.
void limitResources(std::uint64_t memoryBytes, std::uint64_t fileBytes);

/// Bars every other path. Throws `std::runtime_error`, with the cause, if this system cannot.
void restrictPaths(const Access& access);

/// Bars all system calls but those that computing needs, or throws likewise. Returns `Confined::refusals`.
Handle restrictSystemCalls();

}  // namespace pagecl::os

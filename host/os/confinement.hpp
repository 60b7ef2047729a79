// Shutting a process in. None of this can be undone, and all of it must happen before a second thread starts.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "os/handle.hpp"

namespace pagecl::os {

/// Files, and folders with all that is below them. A path that does not exist is skipped.
struct Access {
  /// The names in a folder, but not its files.
  std::vector<std::filesystem::path> list;
  std::vector<std::filesystem::path> read;
  std::vector<std::filesystem::path> execute;
  std::vector<std::filesystem::path> write;
};

/// The system's name and version, and the version of its means of confinement, in one line.
std::string describeSystem();

/// Limits memory, the size of a file, open files and processes, and gives up an administrator's privileges.
void limitResources(std::uint64_t memoryBytes, std::uint64_t fileBytes);

/// Bars every other path. Throws `std::runtime_error`, with the cause, if this system cannot.
void restrictPaths(const Access& access);

/// Bars all system calls but those that computing needs, or throws likewise. The result goes to another process, which
/// must call `refuseSystemCall` whenever it is readable. It is empty if the system refuses calls without telling.
Handle restrictSystemCalls();

/// Fails the barred call that a confined process is waiting in, and returns its name.
std::optional<std::string> refuseSystemCall(const Handle& refusals);

}  // namespace pagecl::os

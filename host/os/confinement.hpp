// Shutting a worker in. On some systems that is done to a process as it starts, and on others the process does it to
// itself. So one `Sandbox` goes both to `Child`, in the supervisor, and to `enterSandbox`, in the worker.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "os/handle.hpp"
#include "os/worker_cache.hpp"

namespace pagecl::os {

/// `bestEffort` uses what the system has, and runs even if that is nothing.
enum class ConfinementMode : std::uint8_t { required, bestEffort, off };

/// What a worker may use, beyond what the system's drivers are known to need.
struct Sandbox {
  ConfinementMode mode = ConfinementMode::required;
  std::uint64_t memoryBytes = 0;
  std::uint64_t fileBytes = 0;
  CacheFolders cache;
  /// Files, and folders with all that is below them. A path that does not exist is skipped.
  std::vector<std::filesystem::path> read;
  std::vector<std::filesystem::path> write;
};

/// Confinement is required, and this system cannot give it. The message is the cause.
struct Unconfined : std::runtime_error {
  using std::runtime_error::runtime_error;
};

struct Confined {
  /// The path by which drivers reach the cache.
  std::filesystem::path cache;
  /// For the supervisor, which must call `refuseSystemCall` whenever it is readable. It is empty if the system refuses
  /// calls without telling.
  Handle refusals;
};

/// For the worker, before it loads a driver. When this returns, the process is as confined as the mode asks, and that
/// cannot be undone. Throws `Unconfined`.
Confined enterSandbox(const Sandbox& sandbox);

/// Fails the barred call that a confined process is waiting in, and returns its name. A call for the machine's
/// name is given a false one instead.
std::optional<std::string> refuseSystemCall(const Handle& refusals);

/// The system's name and version, and the version of its means of confinement, in one line.
std::string describeSystem();

}  // namespace pagecl::os

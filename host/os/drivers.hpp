// What is installed for OpenCL, and what it needs of the machine. Nothing here loads a driver.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "os/confinement.hpp"
#include "os/process.hpp"

namespace pagecl::os {

struct Driver {
  /// The .icd file. It is empty if an environment variable names the library itself.
  std::filesystem::path registration;
  /// The library as it is registered, and the file that this name leads to.
  std::string name;
  std::optional<std::filesystem::path> library;
};

/// The drivers that the ICD loader would try in this environment.
std::vector<Driver> registeredDrivers();

/// Oclgrind's driver library: the one that `PAGECL_CHECKER` names, or else an installed one.
std::optional<std::filesystem::path> findChecker();

/// A worker's whole environment: the variables that choose drivers and devices, with every cache and temporary folder
/// at `cache`. With a `checker`, that is the only driver.
Environment workerEnvironment(const std::filesystem::path& cache, const std::optional<std::filesystem::path>& checker);

/// The paths that the registered drivers need.
Access driverAccess();

}  // namespace pagecl::os

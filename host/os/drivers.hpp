// What is installed for OpenCL, and what it needs of the machine. Only `loadDrivers` runs a driver's code.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "os/environment.hpp"

namespace pagecl::os {

struct Driver {
  /// What names it, such as an .icd file. It is empty if an environment variable names the library itself.
  std::filesystem::path registration;
  /// The library as it is registered, and the file that this name leads to.
  std::string name;
  std::optional<std::filesystem::path> library;
};

/// The drivers that a worker gets in this environment.
std::vector<Driver> registeredDrivers();

/// Oclgrind's driver library: the one that `PAGECL_CHECKER` names, or else an installed one.
std::optional<std::filesystem::path> findChecker();

/// The user's variables that choose and tune drivers and devices. With a `checker`, that is the only driver.
Environment driverEnvironment(const std::optional<std::filesystem::path>& checker);

/// Adds NAME=VALUE to `environment` if it is one of the variables that choose and tune drivers and devices.
void keepIfForDrivers(std::string_view assignment, Environment& environment);

/// Sets the variables with which CPU drivers compile barriers correctly, except those that the user has set.
void chooseSoundCompilers(Environment& environment, bool poclHasCbs);

/// Creates the device files that a driver would create on first use, which a confined process cannot do.
void createDeviceFiles();

/// Loads each registered driver into this process, as the ICD loader will. That loader passes over failures in silence.
/// This returns a message for each, with the dynamic loader's words and the cure.
std::vector<std::string> loadDrivers();

}  // namespace pagecl::os

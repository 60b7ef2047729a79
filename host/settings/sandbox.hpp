#pragma once

#include <algorithm>

#include "os/confinement.hpp"
#include "settings/settings.hpp"

namespace pagecl::settings {

/// What the settings let a worker use.
inline os::Sandbox sandboxOf(const Settings& settings, const os::CacheFolders& cache) {
  // What a driver and its compiler may use beyond the page's buffers.
  constexpr std::uint64_t driverMemory = 8ULL << 30;
  // A driver's own shared memory counts as a file.
  constexpr std::uint64_t leastFileSize = 256U << 20;
  const auto& [mode, read, write] = settings.confinement;
  return {.mode = mode,
          .memoryBytes = settings.limits.memoryBytes + driverMemory,
          .fileBytes = std::max(settings.limits.cacheBytes, leastFileSize),
          .cache = cache,
          .read = {read.begin(), read.end()},
          .write = {write.begin(), write.end()}};
}

}  // namespace pagecl::settings

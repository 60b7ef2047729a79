// The most that one session may use.
#pragma once

#include <fmt/core.h>

#include <cstdint>
#include <string>

namespace pagecl::session {

/// The defaults are too large to be reached.
struct Limits {
  /// What an error advises, for the limit that the options page shows under `label`.
  [[nodiscard]] std::string raise(std::string_view label) const { return fmt::format(fmt::runtime(cure), label); }

  std::uint64_t memoryBytes = 1ULL << 53;
  std::uint64_t objects = 1ULL << 53;
  std::uint64_t sourceBytes = 1ULL << 53;
  std::uint64_t queuedCommands = 1ULL << 53;
  std::string_view cure = "raise \"{}\" in PageCL's options";
};

}  // namespace pagecl::session

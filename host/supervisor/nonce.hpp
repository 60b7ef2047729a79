#pragma once

#include <fmt/core.h>

#include <array>
#include <string>

#include "os/files.hpp"

namespace pagecl::supervisor {

/// 32 hex digits that nobody can guess.
inline std::string makeNonce() {
  std::array<std::uint64_t, 2> words{};
  os::fillRandom(std::as_writable_bytes(std::span(words)));
  return fmt::format("{:016x}{:016x}", words[0], words[1]);
}

}  // namespace pagecl::supervisor

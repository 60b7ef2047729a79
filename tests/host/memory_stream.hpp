#pragma once

#include <algorithm>
#include <cstring>
#include <optional>
#include <span>
#include <string>

namespace pagecl::testing {

/// Moves at most `step` bytes at a time, and nothing on every other try. It ends when all of `content` has been read.
struct MemoryStream {
  std::string content;
  std::size_t step = 1;
  std::size_t position = 0;
  bool stalls = false;

  std::optional<std::size_t> read(std::span<std::byte> into) {
    if (position == content.size()) return std::nullopt;
    const std::size_t count = stall() ? 0 : std::min({step, into.size(), content.size() - position});
    std::memcpy(into.data(), &content[position], count);
    position += count;
    return count;
  }

  std::optional<std::size_t> write(std::span<const std::byte> from) {
    const std::size_t count = stall() ? 0 : std::min(step, from.size());
    content.append(reinterpret_cast<const char*>(from.data()), count);
    return count;
  }

  bool stall() {
    stalls = !stalls;
    return stalls;
  }
};

}  // namespace pagecl::testing

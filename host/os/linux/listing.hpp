#pragma once

#include <algorithm>
#include <filesystem>
#include <string_view>
#include <vector>

namespace pagecl::os {

/// The entries of a folder whose names start with `prefix`, in order. A folder that cannot be read has none.
inline std::vector<std::filesystem::path> entriesOf(const std::filesystem::path& folder, std::string_view prefix = {}) {
  std::vector<std::filesystem::path> entries;
  std::error_code error;
  for (std::filesystem::directory_iterator at(folder, error), end; !error && at != end; at.increment(error)) {
    if (at->path().filename().native().starts_with(prefix)) entries.push_back(at->path());
  }
  std::sort(entries.begin(), entries.end());
  return entries;
}

}  // namespace pagecl::os

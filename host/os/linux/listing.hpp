#pragma once

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <string>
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

inline bool isPresent(const std::filesystem::path& path) {
  std::error_code unreadable;
  return std::filesystem::exists(path, unreadable);
}

/// The lines of a file that are not blank, without the space around them. A file that cannot be read has none.
inline std::vector<std::string> linesOf(const std::filesystem::path& file) {
  std::vector<std::string> lines;
  std::ifstream stream(file);
  for (std::string line; std::getline(stream >> std::ws, line);) {
    lines.push_back(line.substr(0, line.find_last_not_of(" \t\r") + 1));
  }
  return lines;
}

}  // namespace pagecl::os

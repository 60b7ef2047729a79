#include "opencl/includes.hpp"

#include <algorithm>
#include <filesystem>
#include <map>

#include "opencl/build_log.hpp"

namespace pagecl::opencl {
namespace {

using Path = std::filesystem::path;
/// The number of the header that each normalized name stands for.
using HeaderNumbers = std::map<Path, std::size_t>;

constexpr std::string_view copyPrefix = "pagecl-header-";

std::string copyName(std::size_t number) { return fmt::format("{}{}.h", copyPrefix, number); }

/// The file's name within a line that is an `#include`, or an empty view.
std::string_view includedName(std::string_view line) {
  for (const std::string_view word : {"#", "include", ""}) {
    line.remove_prefix(std::min(line.find_first_not_of(" \t"), line.size()));
    if (!line.starts_with(word)) return {};
    line.remove_prefix(word.size());
  }
  if (!line.starts_with('"') && !line.starts_with('<')) return {};
  const std::size_t end = line.find(line.front() == '"' ? '"' : '>', 1);
  return end == std::string_view::npos ? std::string_view{} : line.substr(1, end - 1);
}

std::string includingCopies(std::string_view text, const Path& folder, const HeaderNumbers& numbers) {
  std::string result;
  while (!text.empty()) {
    const std::string_view line = text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1);
    text.remove_prefix(line.size());
    result += line;
    const std::string_view name = includedName(line);
    if (name.empty()) continue;
    auto found = numbers.find((folder / name).lexically_normal());
    if (found == numbers.end()) found = numbers.find(Path(name).lexically_normal());
    if (found == numbers.end()) continue;
    const auto column = static_cast<std::size_t>(name.data() - line.data());
    result.replace(result.size() - line.size() + column, name.size(), copyName(found->second));
  }
  return result;
}

}  // namespace

DriverFiles driverFiles(const Unit& unit) {
  if (unit.headers.empty()) return {driverSource(unit), {}};
  HeaderNumbers numbers;
  for (std::size_t number = 0; number < unit.headers.size(); ++number) {
    numbers.emplace(Path(unit.headers[number].name).lexically_normal(), number);
  }
  DriverFiles files{includingCopies(driverSource(unit), {}, numbers), {}};
  for (const auto& [path, number] : numbers) {
    const Header& header = unit.headers[number];
    files.headers.push_back({copyName(number), includingCopies(driverSource(header), path.parent_path(), numbers)});
    // An `#include` whose name comes from a macro is not rewritten, so a name that stays inside the folder is kept too.
    if (header.name.find("..") == std::string::npos && !header.name.starts_with('/') &&
        !path.string().starts_with(copyPrefix)) {
      files.headers.push_back({header.name, fmt::format("#include \"{}\"\n", copyName(number))});
    }
  }
  return files;
}

std::string withHeaderNames(std::string log, const Unit& unit) {
  if (log.find(copyPrefix) == std::string::npos) return log;
  for (std::size_t number = 0; number < unit.headers.size(); ++number) {
    const std::string copy = copyName(number);
    const std::string& name = unit.headers[number].name;
    for (std::size_t at = 0; (at = log.find(copy, at)) != std::string::npos; at += name.size()) {
      log.replace(at, copy.size(), name);
    }
  }
  return log;
}

}  // namespace pagecl::opencl

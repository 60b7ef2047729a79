// Most compilers follow `#line` in their messages. NVIDIA's ignores it, and counts the lines that were put in front.
#include "opencl/build_log.hpp"

#include <algorithm>
#include <charconv>

namespace pagecl::opencl {
namespace {

/// Starts a header's name in `#line`. A name that has it in the log shows that the compiler has followed `#line`.
constexpr std::string_view headerMark = "<header>";

std::string numberedFromOne(std::string_view name, std::string_view text) {
  constexpr std::string_view byteOrderMark = "\xEF\xBB\xBF";
  if (text.starts_with(byteOrderMark)) text.remove_prefix(byteOrderMark.size());
  return fmt::format("#line 1 \"{}\"\n{}\n", name, text);
}

/// Rewrites a line of the log that starts with `file:NUMBER`. Returns whether it did.
bool renumber(std::string& line, std::string_view file, std::string_view name, std::ptrdiff_t added) {
  if (!line.starts_with(file) || line[file.size()] != ':') return false;
  std::ptrdiff_t number = 0;
  const auto [rest, error] = std::from_chars(&line[file.size() + 1], line.data() + line.size(), number);
  if (error != std::errc{} || number <= added) return false;
  line = fmt::format("{}:{}{}", name, number - added, rest);
  return true;
}

}  // namespace

std::string driverSource(const Unit& unit) { return unit.options.macros + numberedFromOne("source", unit.source); }

std::string driverSource(const Header& header) {
  return numberedFromOne(fmt::format("{}{}", headerMark, header.name), header.text);
}

std::string authorsLog(std::string_view log, const Unit& unit) {
  const std::ptrdiff_t added = std::ranges::count(unit.options.macros, '\n') + 1;
  std::string result;
  while (!log.empty()) {
    std::string line(log.substr(0, std::min(log.find('\n'), log.size() - 1) + 1));
    log.remove_prefix(line.size());
    bool done = renumber(line, "<kernel>", "source", added);
    for (const Header& header : unit.headers) done = done || renumber(line, header.name, header.name, 1);
    for (std::size_t at = 0; (at = line.find(headerMark, at)) != std::string::npos;) line.erase(at, headerMark.size());
    result += line;
  }
  return result;
}

}  // namespace pagecl::opencl

#include "os/programs.hpp"

#include "os/process.hpp"
#include "os/windows/launch.hpp"

namespace pagecl::os {

bool canExecute(const std::filesystem::path& file) {
  DWORD kind = 0;
  return GetBinaryTypeW(file.c_str(), &kind) != 0;
}

bool isOnPath(const std::string& program) { return findProgram(program).has_value(); }

std::string outputOf(const std::vector<std::string>& command, std::chrono::seconds limit) {
  const auto deadline = std::chrono::steady_clock::now() + limit;
  Command running(command);
  running.closeInput();
  std::array<Interest, 2> streams{{{&running.output(), true}, {&running.errors(), true}}};
  std::string text(64 << 10, '\0');
  std::size_t size = 0;
  while (size < text.size() && (streams[0].handle != nullptr || streams[1].handle != nullptr) &&
         std::chrono::steady_clock::now() < deadline) {
    wait(streams, deadline - std::chrono::steady_clock::now());
    for (Interest& stream : streams) {
      if (stream.handle == nullptr) continue;
      const auto count = stream.handle->read(std::as_writable_bytes(std::span(text)).subspan(size));
      size += count.value_or(0);
      if (!count) stream.handle = nullptr;
    }
  }
  text.resize(size);
  std::erase(text, '\r');
  return text;
}

std::string shellWord(const std::string& text) {
  return text.find_first_of(" \t&|;,<>()^'") == std::string::npos ? text : '"' + text + '"';
}

}  // namespace pagecl::os

#include "os/programs.hpp"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <sstream>
#include <system_error>

#include "os/handle.hpp"
#include "os/linux/check.hpp"
#include "os/linux/programs.hpp"
#include "os/paths.hpp"

namespace pagecl::os {
namespace {

std::string readOutput(const Handle& pipe, std::chrono::seconds limit) {
  const auto deadline = std::chrono::steady_clock::now() + limit;
  std::string text(64 << 10, '\0');
  std::size_t size = 0;
  while (size < text.size()) {
    const auto left = std::chrono::ceil<std::chrono::milliseconds>(deadline - std::chrono::steady_clock::now());
    pollfd input{.fd = pipe.native(), .events = POLLIN, .revents = 0};
    if (left.count() <= 0 || poll(&input, 1, static_cast<int>(left.count())) != 1) break;
    const ssize_t count = read(pipe.native(), &text[size], text.size() - size);
    if (count <= 0) break;
    size += count;
  }
  return text.substr(0, size);
}

}  // namespace

bool canExecute(const std::filesystem::path& file) {
  std::error_code unreadable;
  return std::filesystem::is_regular_file(file, unreadable) && access(file.c_str(), X_OK) == 0;
}

bool isOnPath(const std::string& program) {
  std::istringstream folders(environmentVariable("PATH").value_or(""));
  for (std::string folder; std::getline(folders, folder, ':');) {
    if (canExecute(std::filesystem::path(folder) / program)) return true;
  }
  return false;
}

std::string shellWord(const std::string& text) {
  if (text.find_first_of(" \t\n\"'`$&|;<>()[]{}*?!#~\\") == std::string::npos) return text;
  std::string word = "'";
  for (const char letter : text) word += letter == '\'' ? std::string("'\\''") : std::string(1, letter);
  return word + "'";
}

std::string outputOf(const std::vector<std::string>& command, std::chrono::seconds limit) {
  return outputWith({}, command, limit);
}

std::string outputWith(std::vector<std::string> variables, std::vector<std::string> command,
                       std::chrono::seconds limit) {
  for (char** variable = environ; *variable != nullptr; ++variable) variables.emplace_back(*variable);
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) throw std::system_error(errno, std::generic_category());
  const Handle reader(ends[0]);
  pid_t child = 0;
  {
    const Handle writer(ends[1]);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_adddup2(&actions, writer.native(), STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, writer.native(), STDERR_FILENO);
    const int error = posix_spawnp(&child, command[0].c_str(), &actions, nullptr, pointersTo(command).data(),
                                   pointersTo(variables).data());
    posix_spawn_file_actions_destroy(&actions);
    if (error != 0) throw std::system_error(error, std::generic_category());
  }
  auto output = readOutput(reader, limit);
  ::kill(child, SIGKILL);
  waitpid(child, nullptr, 0);
  return output;
}

}  // namespace pagecl::os

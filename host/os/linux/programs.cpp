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
#include "os/paths.hpp"

namespace pagecl::os {
namespace {

std::string readFirstLine(const Handle& pipe, std::chrono::seconds limit) {
  constexpr std::size_t longestLine = 400;
  const auto deadline = std::chrono::steady_clock::now() + limit;
  std::string line;
  while (line.size() < longestLine) {
    const auto left = std::chrono::ceil<std::chrono::milliseconds>(deadline - std::chrono::steady_clock::now());
    pollfd input{.fd = pipe.native(), .events = POLLIN, .revents = 0};
    char letter = 0;
    if (left.count() <= 0 || poll(&input, 1, static_cast<int>(left.count())) != 1) break;
    if (read(pipe.native(), &letter, 1) != 1 || letter == '\n') break;
    line += letter;
  }
  return line;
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

std::string firstLineOf(const std::filesystem::path& program, const std::string& argument, std::chrono::seconds limit) {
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
    std::array<std::string, 2> words{program.string(), argument};
    const std::array<char*, 3> arguments{words[0].data(), words[1].data(), nullptr};
    const int error = posix_spawn(&child, program.c_str(), &actions, nullptr, arguments.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    if (error != 0) throw std::system_error(error, std::generic_category());
  }
  auto line = readFirstLine(reader, limit);
  ::kill(child, SIGKILL);
  waitpid(child, nullptr, 0);
  return line;
}

}  // namespace pagecl::os

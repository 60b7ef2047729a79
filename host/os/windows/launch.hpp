// Starting a process inside a job.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "os/environment.hpp"
#include "os/windows/win32.hpp"

namespace pagecl::os {

struct Launch {
  std::filesystem::path program;
  /// The first is the program's name.
  std::vector<std::string> words;
  /// If either of the next two fields is unset, the new process inherits this process's.
  std::optional<Environment> environment = std::nullopt;
  std::filesystem::path folder = {};
  /// Its standard input, output and error, and then all else that it inherits.
  std::vector<HANDLE> handles;
  DWORD flags = 0;
  SECURITY_CAPABILITIES* container = nullptr;
};

/// The process is in the job from its first instant. Throws `std::system_error`.
Kernel start(Launch launch, HANDLE job);

/// The one text from which a program's C library gets these words back.
std::string commandLineOf(const std::vector<std::string>& words);

/// Where a program is. A bare name is looked for on the PATH alone, where Windows would try the working folder first.
std::optional<std::filesystem::path> findProgram(const std::string& name);

}  // namespace pagecl::os

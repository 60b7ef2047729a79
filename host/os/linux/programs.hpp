#pragma once

#include "os/programs.hpp"

namespace pagecl::os {

/// As `outputOf`, with `variables` (NAME=VALUE) added to the program's environment.
std::string outputWith(std::vector<std::string> variables, std::vector<std::string> command,
                       std::chrono::seconds limit);

}  // namespace pagecl::os

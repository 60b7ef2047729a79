// Other programs on this machine.
#pragma once

#include <chrono>
#include <filesystem>
#include <string>
#include <vector>

namespace pagecl::os {

bool canExecute(const std::filesystem::path& file);
bool isOnPath(const std::string& program);

/// What a program prints on either stream. `variables` (NAME=VALUE) are added to its environment. The program is ended
/// after 64 KiB or after `limit`. Throws `std::system_error` if it cannot start.
std::string outputOf(std::vector<std::string> command, std::chrono::seconds limit,
                     std::vector<std::string> variables = {});

}  // namespace pagecl::os

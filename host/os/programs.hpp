// Other programs on this machine, and where a user's own ones go.
#pragma once

#include <chrono>
#include <filesystem>
#include <optional>
#include <string>

namespace pagecl::os {

/// The folder for a user's own copy of PageCL.
std::filesystem::path dataFolder();
/// The folder for a user's own commands, which is usually on the PATH.
std::filesystem::path commandFolder();

bool canExecute(const std::filesystem::path& file);
bool isOnPath(const std::string& program);

/// The first line that a program prints, on either stream, when it is given one argument. The program is ended after
/// that line or after `limit`. Throws `std::system_error` if it cannot start.
std::string firstLineOf(const std::filesystem::path& program, const std::string& argument, std::chrono::seconds limit);

}  // namespace pagecl::os

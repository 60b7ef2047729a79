// Other programs on this machine.
#pragma once

#include <chrono>
#include <filesystem>
#include <optional>
#include <string>

namespace pagecl::os {

bool canExecute(const std::filesystem::path& file);
bool isOnPath(const std::string& program);

/// The first line that a program prints, on either stream, when it is given one argument. The program is ended after
/// that line or after `limit`. Throws `std::system_error` if it cannot start.
std::string firstLineOf(const std::filesystem::path& program, const std::string& argument, std::chrono::seconds limit);

}  // namespace pagecl::os

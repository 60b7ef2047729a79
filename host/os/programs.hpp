// Other programs on this machine.
#pragma once

#include <chrono>
#include <filesystem>
#include <string>
#include <vector>

namespace pagecl::os {

bool canExecute(const std::filesystem::path& file);
bool isOnPath(const std::string& program);

/// What a program prints on either stream. The program is ended after 64 KiB or after `limit`. Throws
/// `std::system_error` if it cannot start.
std::string outputOf(const std::vector<std::string>& command, std::chrono::seconds limit);

/// A word that the user's shell reads back as the same text.
std::string shellWord(const std::string& text);

}  // namespace pagecl::os

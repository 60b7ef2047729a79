#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace pagecl::site {

std::string_view trimmed(std::string_view text);
std::string lowercase(std::string_view text);
std::vector<std::string_view> split(std::string_view text, std::string_view separator);
std::string replaced(std::string_view text, std::string_view from, std::string_view to);

/// The number of code points in valid UTF-8.
std::size_t characterCount(std::string_view text);

/// The bytes of a file. Throws an error that names it.
std::string readFile(const std::filesystem::path& path);

}  // namespace pagecl::site

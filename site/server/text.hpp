#pragma once

#include <boost/algorithm/string.hpp>
#include <filesystem>
#include <string>
#include <vector>

namespace pagecl::site {

std::vector<std::string> split(std::string_view text, std::string_view separator);

/// The bytes of a file. Throws an error that names it.
std::string readFile(const std::filesystem::path& path);

}  // namespace pagecl::site

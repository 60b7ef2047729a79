#pragma once

#include <boost/algorithm/string.hpp>
#include <filesystem>
#include <string>
#include <vector>

namespace pagecl::site {

std::vector<std::string> split(std::string_view text, std::string_view separator);

/// Whether traffic to a URL's host, in small letters, stays off the network.
bool isThisComputer(std::string_view host);

/// The bytes of a file. Throws an error that names it.
std::string readFile(const std::filesystem::path& path);

}  // namespace pagecl::site

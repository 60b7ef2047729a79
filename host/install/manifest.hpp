// The file that tells a browser where the host is and which extension may start it.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "install/browsers.hpp"

namespace pagecl::install {

struct Manifest {
  std::filesystem::path host;
  /// The extensions that may start the host, spelled as the browser's family does.
  std::vector<std::string> callers;
};

std::string manifestFileName();

/// PageCL's extension, as it appears in `Manifest::callers`.
std::string ourCaller(Family family);

std::string manifestText(Family family, const std::filesystem::path& host);

/// Throws a `std::runtime_error` that says why a browser would refuse the file.
Manifest readManifest(Family family, const std::filesystem::path& file);

}  // namespace pagecl::install

// `pagecl install` and `pagecl uninstall`.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace pagecl::install {

struct InstallRequest {
  /// Names from the table. With no names and no profiles, every browser that is present is meant.
  std::vector<std::string> browsers;
  /// User-data folders, which stand in for the default folder of any named browser of the Chromium family.
  std::vector<std::filesystem::path> profiles;
  /// Copy the program and the extensions into the user's data folder, and register that copy.
  bool copy = false;
};

void install(const InstallRequest& request);
void uninstall();

}  // namespace pagecl::install

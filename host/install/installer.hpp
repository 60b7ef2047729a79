// `pagecl install` and `pagecl uninstall`. Each system has its own, in its folder.
#pragma once

#include <CLI/App.hpp>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "install/browsers.hpp"

namespace pagecl::install {

struct InstallRequest {
  /// Names from the table. With no names and no profiles, every browser that is present is meant.
  std::vector<std::string> browsers;
  /// User-data folders, which stand in for the default folder of any named browser of the Chromium family.
  std::vector<std::filesystem::path> profiles;
  /// Also make `pagecl` a command. On Linux that copies the program and the extensions into the user's data folder, and
  /// registers the copy. On Windows it puts the program's folder on the PATH.
  bool settle = false;
};

/// Adds the system's own flag for `InstallRequest::settle`.
void addSettlingFlag(CLI::App& command, bool& settle);

/// The manifest that the browser reads, or would read first. It is empty if nothing leads the browser to one.
std::optional<std::filesystem::path> manifestInUse(const Browser& browser);

void install(const InstallRequest& request);
void uninstall();

}  // namespace pagecl::install

// What `install` and `uninstall` say at their end.
#pragma once

#include <filesystem>
#include <set>
#include <vector>

#include "install/browsers.hpp"

namespace pagecl::install {

/// How to add the extension. `contained` are the copies of it that a Snap or Flatpak Firefox can see.
void printNextSteps(const std::set<Family>& families, const std::filesystem::path& host,
                    const std::vector<std::filesystem::path>& contained = {});
/// What `uninstall` has removed, what it has kept, and what is left for the user to do.
void printRemoval(const std::vector<std::string>& removed);

}  // namespace pagecl::install

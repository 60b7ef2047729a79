#pragma once

#include <filesystem>

#include "os/paths.hpp"

namespace pagecl::os {

/// The file that lists, one on each line, the browser profiles that are not in the usual folders.
inline std::filesystem::path profileList() { return stateFolder() / "profiles.txt"; }

}  // namespace pagecl::os

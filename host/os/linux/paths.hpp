#pragma once

#include "os/paths.hpp"

namespace pagecl::os {

/// For a user's own copy of PageCL, and for a link to it that is usually on the PATH.
std::filesystem::path dataFolder();
std::filesystem::path commandFolder();

}  // namespace pagecl::os

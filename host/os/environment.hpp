#pragma once

#include <map>
#include <string>

namespace pagecl::os {

/// The variables that a new process gets.
using Environment = std::map<std::string, std::string>;

}  // namespace pagecl::os

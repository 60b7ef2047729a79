// Gives a driver a unit's headers under names of our own. Drivers may write headers to a folder and open them by name,
// so a page's name such as `../common/a.h` must not reach one.
#pragma once

#include "opencl/recipe.hpp"

namespace pagecl::opencl {

struct DriverFiles {
  std::string source;
  std::vector<Header> headers;
};

/// Each `#include` that names a header, from the folder of the file that it stands in or else from the source's, is
/// made to name that header's copy.
DriverFiles driverFiles(const Unit& unit);

/// Puts the page's names of the headers back into a driver's log.
std::string withHeaderNames(std::string log, const Unit& unit);

}  // namespace pagecl::opencl

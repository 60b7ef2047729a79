// Makes a compiler's log give the names and the line numbers that the source's author knows.
#pragma once

#include "opencl/recipe.hpp"

namespace pagecl::opencl {

/// The text for the driver: the unit's macros, then its source under the name `source`.
std::string driverSource(const Unit& unit);
std::string driverSource(const Header& header);

/// `log` comes from compiling the texts of `driverSource`.
std::string authorsLog(std::string_view log, const Unit& unit);

}  // namespace pagecl::opencl

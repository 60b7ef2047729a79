// OpenCL.dll comes with the drivers, so it is loaded at run time, and only in a worker.
#pragma once

#include "os/windows/win32.hpp"

namespace pagecl::os {

/// Names a library with OpenCL's functions, to be used in place of the system's.
inline constexpr const char* libraryVariable = "PAGECL_OPENCL";
/// Is set for a worker in checked mode.
inline constexpr const char* checkingVariable = "OCLGRIND_DATA_RACES";

/// A function of that library, or null if the library or the function is missing.
FARPROC findOpenclFunction(const char* name);

}  // namespace pagecl::os

#pragma once

#include "module.hpp"

namespace pagecl::passes {

/// Rewrites what WebAssembly cannot do as it stands in a program's function. An integer division must not trap,
/// whatever its divisor, and `printf` becomes a call of the library with its arguments in memory.
std::string expandFunction(Text function, const Module& module);

}  // namespace pagecl::passes

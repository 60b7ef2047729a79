#pragma once

#include "text.hpp"

namespace pagecl::passes {

/// Replaces a module's `llvm.fma`, which the back end would call once for each element, with the library's functions
/// for vectors of 128 bits.
std::string withVectorFma(Text module);

}  // namespace pagecl::passes

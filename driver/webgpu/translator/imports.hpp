#pragma once

#include "wasm.hpp"
#include "writer.hpp"

namespace pagecl::passes {

/// Translates a call of an import. "gpu.X" is one of those that `item.cpp` and `spaces.cpp` declare, and "wgsl.X" is
/// the function X of WGSL or of the prelude, on floats.
void translateImport(const Function& import, Writer& out);

}  // namespace pagecl::passes

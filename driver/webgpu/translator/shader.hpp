#pragma once

#include "../../compiler/passes/text.hpp"

namespace pagecl::passes {

/// Translates the module of `lowerToItem`. The first part of the result is JSON with the `constants` and `pointers` of
/// the contract's `Executable`. Three parts follow for each kernel: its name, the size of its stack, and its shader,
/// which needs `prelude.wgsl` ahead of it. `relaxed` says that the build allows unsafe mathematics.
std::vector<std::string> translate(Text bytes, bool relaxed);

}  // namespace pagecl::passes

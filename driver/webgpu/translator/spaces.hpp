// WebAssembly has one memory, and a shader has four. Each has a range of addresses of its own, so an access can always
// find its memory at run time. That is slow, so the compiler says which it is wherever it can tell.
#pragma once

#include <cstdint>

#include "../../compiler/passes/text.hpp"

namespace pagecl::passes {

/// `launch` is the uniform, with the arguments.
enum class Space : std::uint8_t { unknown, global, local, privately, launch };
/// The names of their accessors in WGSL end in these words.
constexpr Text spaceNames[] = {"Any", "Global", "Local", "Private", "Launch"};
/// This is added to a space's number if other work-items must see the access at once.
constexpr int volatileAccess = 8;

/// Passes the pointer of each access through the import `gpu.in(pointer, space)`. A copy or a fill of whole words
/// becomes `gpu.copyWords` or `gpu.fillWords`. A multiply-add of floats becomes a call of `fmaf`, which the back end
/// would otherwise split. The result must not be optimised any further.
std::string markSpaces(Text optimised);

}  // namespace pagecl::passes

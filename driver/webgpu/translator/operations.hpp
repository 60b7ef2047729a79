// WebAssembly's arithmetic in WGSL. A value of 32 bits is a `u32`, and one of 64 bits a `vec2u` with its low word
// first.
#pragma once

#include "../../compiler/passes/text.hpp"

namespace pagecl::passes {

/// The codes of the instructions with the prefix 0xfc start here.
constexpr unsigned prefixed = 0x100;

struct Operation {
  Text name;
  /// The expression, with "$0" and "$1" for the operands. It calls functions of `prelude.wgsl`. If it is empty, the
  /// instruction is a call of the function of its name in `library/soft.c`.
  Text expression;
};

/// Null for an instruction that is no arithmetic.
const Operation* operationOf(unsigned code);

}  // namespace pagecl::passes

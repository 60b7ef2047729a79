// Loads, stores and atomic operations. A shader's memories are arrays of words, which `shader.cpp` gives accessors.
#pragma once

#include "wasm.hpp"
#include "writer.hpp"

namespace pagecl::passes {

/// Each of these takes the instruction's code, and reads what follows it from `code`.
void translateAccess(unsigned opcode, Reader& code, Writer& out);
void translateAtomic(unsigned opcode, Reader& code, Writer& out);

/// These take a target, a source or a byte, and a size from the stack. `step` is 1, or 4 if all three allow it.
void translateCopy(int step, Writer& out);
void translateFill(int step, Writer& out);

}  // namespace pagecl::passes

#pragma once

#include "wasm.hpp"
#include "writer.hpp"

namespace pagecl::passes {

struct Translated {
  std::string text;
  Needs needs;
};

inline std::string nameOf(std::uint32_t function) { return cat("function", function); }

/// The function of a kernel first takes its local id and its group's id within the dispatch.
/// Unless `relaxed`, the shader's compiler is kept from changing the order of operations on floats.
Translated translateFunction(const Wasm& wasm, std::uint32_t index, bool isKernel, bool relaxed);

}  // namespace pagecl::passes

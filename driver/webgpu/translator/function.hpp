#pragma once

#include "control.hpp"

namespace pagecl::passes {

struct Translated {
  std::string text;
  Needs needs;
};

/// The function of a kernel first takes its local id and its group's id within the dispatch.
/// Unless `relaxed`, the shader's compiler is kept from changing the order of operations on floats. If any
/// callees are `shared`, the function gets the form of `flat.hpp`.
Translated translateFunction(const Wasm& wasm, std::uint32_t index, bool isKernel, bool relaxed,
                             const std::set<std::uint32_t>& shared = {});

}  // namespace pagecl::passes

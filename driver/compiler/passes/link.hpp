#pragma once

#include "library.hpp"

namespace pagecl::passes {

/// The library declares functions with this prefix for what only the loops over work-items know, and for the barrier.
constexpr Text primitivePrefix = "@pagecl.";
constexpr Text barrierPrimitive = "@pagecl.barrier";

struct Linked {
  /// Empty if the program can run.
  std::string errors;
  /// Only the kernels' wrappers are public. Once it is optimised, only they use primitives and `__local` variables.
  std::string module;
  /// A JSON list.
  std::string kernels;
};

/// Joins the front end's modules with what their kernels need of the library.
Linked link(std::span<const Text> sources, const Library& library);

}  // namespace pagecl::passes

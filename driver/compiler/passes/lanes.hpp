#pragma once

#include <optional>

#include "regions.hpp"

namespace pagecl::passes {

struct Code {
  /// The `alloca` instructions of the slots.
  std::string variables;
  std::string blocks;
  /// The number of neighbouring work-items that it runs together.
  int lanes = 1;
};

/// A body as it stands.
Code oneLane(const Body& body);

/// A body for several work-items in SIMD lanes. The first has the local id "%.wx", and all its own names start with
/// "%.w". If the work-items disagree at a branch, it goes to "%.wsplit", and the caller runs them again one by one. So
/// there is no such code for a body that may write to memory before such a branch, nor for one with vectors of its own
/// or with volatile accesses.
std::optional<Code> allLanes(const Body& body, const Module& module);

}  // namespace pagecl::passes

#pragma once

#include <optional>

#include "regions.hpp"

namespace pagecl::passes {

/// The number of neighbouring work-items that run together in SIMD instructions.
constexpr int laneCount = 4;

struct Code {
  /// The `alloca` instructions of the slots.
  std::string variables;
  std::string blocks;
};

/// A body as it stands.
Code oneLane(const Body& body);

/// A body for `laneCount` work-items, of which the first has the local id "%.wx". Its own names start with "%.w".
/// If the work-items disagree at a branch, it goes to "%.wsplit", and the caller runs them again one by one. So there
/// is no such code for a body that may write to memory before such a branch. Nor is there for one that has vectors of
/// its own.
std::optional<Code> allLanes(const Body& body, const Module& module);

}  // namespace pagecl::passes

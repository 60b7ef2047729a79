#pragma once

#include <set>

#include "flow.hpp"

namespace pagecl::passes {

/// Where the work-items of a group may differ. It errs only on that side.
struct Divergence {
  /// The values that may differ between work-items that are at the same barrier.
  std::set<std::string, std::less<>> values;
  /// For each block, whether it lies between a branch on such a value and the place where its ways meet again.
  std::vector<bool> blocks;
};

Divergence findDivergence(const std::vector<Block>& blocks, const Module& module);

}  // namespace pagecl::passes

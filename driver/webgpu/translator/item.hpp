#pragma once

#include "../../compiler/passes/scratch.hpp"

namespace pagecl::passes {

/// Replaces each wrapper of a linked and optimised module with the export `run.NAME`, which is one work-item.
/// It learns of its place from the imports "gpu.X", which `imports.cpp` translates.
///
/// WGSL takes a barrier only where it can prove that all items come to it. So the kernels that `plain` names,
/// with spaces between, have none. Each takes the number of a region between barriers, runs that, keeps its values in a
/// frame, and returns the number of the next region or 0.
Lowered lowerToItem(Text optimised, Text plain);

}  // namespace pagecl::passes

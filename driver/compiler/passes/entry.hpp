#pragma once

#include "scratch.hpp"

namespace pagecl::passes {

/// Replaces each wrapper of a linked and optimised module with the export `run.NAME(launch, scratch, first, count)`,
/// which runs work-groups. It returns 1 if the work-items of a group part ways at a barrier, and else 0. At `scratch`
/// it puts the `__local` variables, the local arguments and the frames, each at a multiple of `PAGECL_ALIGNMENT`.
/// A kernel that does nothing gets no export. If `plain`, work-items run one by one and share nothing.
Lowered lower(Text optimised, bool plain);

}  // namespace pagecl::passes

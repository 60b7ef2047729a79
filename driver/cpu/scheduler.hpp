// The commands of all queues run one after another, in the order in which they came. The session keeps user events to
// itself, so a command can wait only for earlier ones, and this one order satisfies every wait list and barrier.
#pragma once

#include <functional>

#include "opencl/api.hpp"

namespace pagecl::driver {

struct Progress {
  cl_int status = CL_SUBMITTED;
  /// Nanoseconds.
  cl_ulong queued = 0;
  cl_ulong started = 0;
  cl_ulong ended = 0;
};

/// Does some of a command's work, and returns whether that was the last.
using Step = std::function<bool()>;

/// A command that `isBrief` runs at once if nothing is ahead of it. `progress` can be null.
void schedule(Step step, std::shared_ptr<Progress> progress, bool isBrief);

}  // namespace pagecl::driver

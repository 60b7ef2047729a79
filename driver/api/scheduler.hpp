// The commands of all of a device's queues run one after another, in the order in which they came. The session keeps
// user events to itself, so a command can wait only for earlier ones, and this one order satisfies every wait list.
#pragma once

#include <deque>
#include <functional>

#include "opencl/api.hpp"

namespace pagecl::driver {

struct Device;

struct Progress {
  cl_int status = CL_SUBMITTED;
  /// Nanoseconds.
  cl_ulong queued = 0;
  cl_ulong started = 0;
  cl_ulong ended = 0;
};

/// Does some of a command's work, or hands it to the device, and returns whether that was the last.
using Step = std::function<bool()>;

struct Command {
  Step step;
  /// This can be null.
  std::shared_ptr<Progress> progress;
  bool isTimed = false;
};

class Scheduler {
 public:
  explicit Scheduler(Device& device) : device_(device) {}

  /// A command that `isBrief` runs at once if nothing is ahead of it.
  void schedule(Command command, bool isBrief);
  /// Runs commands for some milliseconds at most. Returns whether it has more to do without waiting for the device.
  bool advance();

 private:
  /// Returns whether the first of `queued_` has taken its last step.
  bool stepFirst();
  void retire();

  Device& device_;
  std::deque<Command> queued_;
  /// The commands that the device may still be at, each with the mark that follows it.
  std::deque<std::pair<std::size_t, Command>> issued_;
  cl_ulong lastEnd_ = 0;
};

}  // namespace pagecl::driver

#include "driver/cpu/scheduler.hpp"

#include <chrono>
#include <deque>

#include "driver/driver.hpp"

namespace pagecl::driver {
namespace {

struct Command {
  Step step;
  std::shared_ptr<Progress> progress;
};

std::deque<Command> commands;

cl_ulong nanoseconds() { return std::chrono::nanoseconds(std::chrono::steady_clock::now().time_since_epoch()).count(); }

/// Returns whether the first command has ended.
bool stepFirst() {
  const auto& [step, progress] = commands.front();
  if (progress && progress->status != CL_RUNNING) *progress = {CL_RUNNING, progress->queued, nanoseconds()};
  if (!step()) return false;
  // A browser's clock is coarse, and programs divide by a command's time.
  if (progress)
    *progress = {CL_COMPLETE, progress->queued, progress->started, std::max(nanoseconds(), progress->started + 1)};
  commands.pop_front();
  return true;
}

}  // namespace

void schedule(Step step, std::shared_ptr<Progress> progress, bool isBrief) {
  if (progress) progress->queued = nanoseconds();
  commands.push_back({std::move(step), std::move(progress)});
  if (isBrief && commands.size() == 1) stepFirst();
}

bool advance() {
  constexpr cl_ulong slice = 5'000'000;
  const cl_ulong end = commands.empty() ? 0 : nanoseconds() + slice;
  while (!commands.empty() && stepFirst() && nanoseconds() < end) {
  }
  return !commands.empty();
}

}  // namespace pagecl::driver

#include "driver/api/scheduler.hpp"

#include <chrono>

#include "driver/api/device.hpp"

namespace pagecl::driver {
namespace {

cl_ulong nanoseconds() { return std::chrono::nanoseconds(std::chrono::steady_clock::now().time_since_epoch()).count(); }

}  // namespace

void Scheduler::schedule(Command command, bool isBrief) {
  if (command.progress) command.progress->queued = nanoseconds();
  queued_.push_back(std::move(command));
  if (isBrief && queued_.size() == 1) stepFirst();
}

bool Scheduler::stepFirst() {
  const auto& [step, progress, isTimed] = queued_.front();
  if (progress && progress->status != CL_RUNNING) *progress = {CL_RUNNING, progress->queued, nanoseconds()};
  if (isTimed) device_.flush();
  if (!step()) return false;
  const std::size_t mark = device_.mark();
  if (isTimed) device_.flush();
  issued_.emplace_back(mark, std::move(queued_.front()));
  queued_.pop_front();
  retire();
  return true;
}

void Scheduler::retire() {
  for (; !issued_.empty() && device_.hasReached(issued_.front().first); issued_.pop_front()) {
    const std::shared_ptr<Progress>& progress = issued_.front().second.progress;
    if (!progress) continue;
    const cl_ulong started = std::max(progress->started, lastEnd_);
    // A browser's clock is coarse, and programs divide by a command's time.
    lastEnd_ = std::max(nanoseconds(), started + 1);
    *progress = {CL_COMPLETE, progress->queued, started, lastEnd_};
  }
}

bool Scheduler::advance() {
  constexpr cl_ulong slice = 5'000'000;
  const cl_ulong end = queued_.empty() ? 0 : nanoseconds() + slice;
  while (!queued_.empty() && stepFirst() && nanoseconds() < end) {
  }
  device_.flush();
  retire();
  return !queued_.empty() && device_.isIdle();
}

}  // namespace pagecl::driver

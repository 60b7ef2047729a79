#include "session/objects/event.hpp"

#include "session/state.hpp"

namespace pagecl::session {

void Event::onRelease(State& state) {
  // The page can no longer set a released user event, so the commands behind it are failed rather than left waiting.
  if (isUser() && status_ > CL_COMPLETE) setUserStatus(state, CL_INVALID_EVENT, "failed, by being released unset");
}

void Event::noteQueued() {
  if (!queue->profiled || queue->device->version < 210) return;
  // A driver without a host timer may lack the function too.
  cl_ulong resolution = 0;
  clGetPlatformInfo(queue->device->platform->raw, CL_PLATFORM_HOST_TIMER_RESOLUTION, sizeof resolution, &resolution,
                    nullptr);
  if (resolution == 0) return;
  cl_ulong hostTime = 0;
  if (clGetDeviceAndHostTimer(queue->device->handle.get(), &queuedAt_, &hostTime) != CL_SUCCESS) queuedAt_ = 0;
}

cl_int Event::status() {
  if (handle) status_ = opencl::statusOf(handle);
  if (handle && status_ == CL_COMPLETE && queue->profiled) {
    const auto& start = first ? first : handle;
    times = {timeOf(start, CL_PROFILING_COMMAND_QUEUED), timeOf(start, CL_PROFILING_COMMAND_SUBMIT),
             timeOf(start, CL_PROFILING_COMMAND_START), timeOf(handle, CL_PROFILING_COMMAND_END)};
    if (queuedAt_ != 0) times->front() = std::min(times->front(), queuedAt_);
  }
  if (status_ <= CL_COMPLETE) handle = first = nullptr;
  return failure_ && !isUser() ? failure_->code : status_;
}

Ref<Failure> Event::failure(Failures& failures) {
  if (status() < 0 && !failure_) failure_ = deviceFault(failures, status_);
  return failure_;
}

void Event::setUserStatus(State& state, cl_int status, std::string_view why) {
  status_ = status;
  if (status < 0) {
    failure_ =
        state.failures.add(CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST,
                           fmt::format("a command ended with status {}: a user event ahead of it {}", status, why));
  }
  state.held.release(call, failure_, state.callNumber);
}

Ref<Failure> deviceFault(Failures& failures, cl_int status) {
  return failures.add(CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST,
                      fmt::format("a queued command ended with status {} on the device. If the disk is full or the "
                                  "kernel cache is damaged, a new session names or mends that",
                                  status));
}

}  // namespace pagecl::session

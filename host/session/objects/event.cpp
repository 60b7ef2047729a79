#include "session/objects/event.hpp"

#include "session/state.hpp"

namespace pagecl::session {

void Event::onRelease(State& state) {
  // Nobody can set it any more, so its commands would wait for ever.
  if (isUser() && handle) setUserStatus(state, CL_INVALID_EVENT);
}

cl_int Event::status() {
  if (!handle) return finalStatus_;
  if (isUser()) return CL_SUBMITTED;
  const cl_int now = opencl::statusOf(handle);
  if (now > CL_COMPLETE) return now;
  if (now == CL_COMPLETE && queue->profiled) {
    const auto& start = first ? first : handle;
    times = {timeOf(start, CL_PROFILING_COMMAND_QUEUED), timeOf(start, CL_PROFILING_COMMAND_SUBMIT),
             timeOf(start, CL_PROFILING_COMMAND_START), timeOf(handle, CL_PROFILING_COMMAND_END)};
  }
  finalStatus_ = now;
  handle = first = nullptr;
  return now;
}

void Event::setUserStatus(State& state, cl_int status) {
  if (status < 0) state.backlog.expectFailures();
  check(clSetUserEventStatus(handle.get(), status), "set the event");
  finalStatus_ = status;
  handle = nullptr;
  std::erase_if(state.unsetUserEvents, [this](const Ref<Event>& event) { return event.get() == this; });
}

}  // namespace pagecl::session

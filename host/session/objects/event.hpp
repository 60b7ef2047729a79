// Events. One that is done keeps its status and times and gives the driver's object back, so a page that never
// releases its events costs little.
#pragma once

#include <array>

#include "session/objects/context.hpp"

namespace pagecl::session {

struct Event final : Object {
  static constexpr cl_int invalid = CL_INVALID_EVENT;
  static constexpr std::string_view noun = "an event";

  void onRelease(State& state) override;
  /// `CL_QUEUED` down to `CL_COMPLETE`, or a negative code.
  cl_int status();
  void setUserStatus(State& state, cl_int status);
  [[nodiscard]] bool isUser() const { return !queue; }

  Ref<Context> context;
  Ref<Queue> queue;
  /// Null once the event is done.
  Handle<cl_event> handle;
  /// The first command of a transfer that took several.
  Handle<cl_event> first;
  /// Queued, submitted, started and ended, if the queue is profiled and the command has completed.
  std::optional<std::array<cl_ulong, 4>> times;

 private:
  cl_int finalStatus_ = CL_COMPLETE;
};

struct WaitList {
  std::vector<Ref<Event>> events;
};

}  // namespace pagecl::session

// Events. One that is done keeps its status and times and gives the driver's object back, so a page that never
// releases its events costs little.
#pragma once

#include <array>

#include "session/objects/context.hpp"

namespace pagecl::session {

struct Event final : Object {
  static constexpr cl_int invalid = CL_INVALID_EVENT;
  static constexpr std::string_view noun = "an event";

  /// A user event has no `queue`.
  Event(Ref<Context> context, Ref<Queue> queue, CallNumber call)
      : context(std::move(context)),
        queue(std::move(queue)),
        call(call),
        status_(isUser() ? CL_SUBMITTED : CL_QUEUED) {}

  void onRelease(State& state) override;
  /// `CL_QUEUED` down to `CL_COMPLETE`, or a negative code.
  cl_int status();
  /// Why the status is negative, or null if it is not.
  Ref<Failure> failure(Failures& failures);
  void failWith(const Ref<Failure>& cause) { failure_ = olderOf(failure_, cause); }
  /// Resumes or cancels the calls that are held behind this user event.
  void setUserStatus(State& state, cl_int status, std::string_view why);
  /// A held command reaches the driver late, so this keeps the time at which the page queued it.
  void noteQueued();
  [[nodiscard]] bool isUser() const { return !queue; }

  Ref<Context> context;
  Ref<Queue> queue;
  /// The call that made it.
  CallNumber call;
  /// The driver's event. It is null while the command is held, and again once it is done.
  Handle<cl_event> handle;
  /// The first command of a transfer that took several.
  Handle<cl_event> first;
  /// The command is done when its stream has retired this many entries.
  std::uint64_t point = 0;
  /// Queued, submitted, started and ended, if the queue is profiled and the command has completed.
  std::optional<std::array<cl_ulong, 4>> times;

 private:
  cl_int status_;
  cl_ulong queuedAt_ = 0;
  Ref<Failure> failure_;
};

/// The failure of a command that the driver has ended with `status`.
Ref<Failure> deviceFault(Failures& failures, cl_int status);

struct WaitList {
  std::vector<Ref<Event>> events;
};

}  // namespace pagecl::session

// What a command's handler gives back once it has validated the call: how to hand it to the driver, now or later.
#pragma once

#include "session/objects/program.hpp"
#include "session/scheduling/submission.hpp"

namespace pagecl::session {

struct Plan {
  enum class Kind { work, read, blockingWrite, marker, barrier };

  /// Gives the command to the driver. It may refer to the call, which lives as long as the plan does.
  std::function<Outcome(Submission&)> submit;
  Kind kind = Kind::work;
  /// A command without a queue goes to this context's service stream.
  Ref<Context> context{};

  // `planCommand` fills in the rest.
  Ref<Queue> queue{};
  std::shared_ptr<const WaitList> waitList{};
  NewId event{};
  /// Makes the call independent of its frame and of later changes to its kernel, so that it can be held.
  std::function<void()> detach{};
};

/// The plan of one driver call. `function` takes the queue, `arguments` and the three of `Ordering`.
template <class Function, class... Bound>
Plan planOf(Work work, Function function, Bound... arguments) {
  return {[=](Submission& submission) {
    submission.add({work}, bindDriverCall(function, arguments...));
    return Outcome();
  }};
}

/// The plan of a command that has no work to do, and only takes its place among the others.
inline Plan emptyPlan() { return planOf(Work::other, clEnqueueMarkerWithWaitList); }

/// Copies a held call's data to the heap, where it counts against the session's memory. Left in the ring, it could keep
/// out the call that sets the user event.
inline wire::Bytes copyOutOfLane(State& state, const wire::Bytes& bytes) {
  const auto owner = std::make_shared<std::pair<std::shared_ptr<void>, std::vector<std::byte>>>();
  owner->first = state.charge(bytes.view.size());
  owner->second.assign(bytes.view.begin(), bytes.view.end());
  return {owner->second, owner};
}

template <class Call>
Plan planCommand(State& state, const auto& handler, Call decoded) {
  struct Kept {
    Call call;
    std::shared_ptr<void> charge;
  };
  const auto kept = std::make_shared<Kept>(Kept{std::move(decoded), nullptr});
  Plan plan = handler(kept->call);
  plan.queue = kept->call.queue;
  if (plan.queue) plan.context = plan.queue->context;
  plan.waitList = {kept, &kept->call.waitList};
  plan.event = kept->call.event;
  plan.detach = [&, &kept = *kept] {
    [[maybe_unused]] Call& call = kept.call;
    if constexpr (requires { call.kernel; }) call.kernel = call.kernel->snapshot();
    if constexpr (requires { call.pattern; }) call.pattern = copyOutOfLane(state, call.pattern);
    if constexpr (requires { call.data; }) {
      call.data = copyOutOfLane(state, call.data);
    } else if constexpr (requires { call.at; }) {
      // A read will need room for its reply.
      kept.charge = state.charge(call.size);
    }
  };
  return plan;
}

}  // namespace pagecl::session

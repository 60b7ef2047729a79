// Events, waits and the meter. A wait never blocks: it is a condition that `Session::poll` tests.
#include <algorithm>

#include "session/generated/calls.hpp"
#include "session/scheduling/commands.hpp"

namespace pagecl::session::calls {
namespace {

Json inMilliseconds(const Meter& meter) {
  constexpr double nanoseconds = 1e6;
  return {{"kernel", static_cast<double>(meter.kernel) / nanoseconds},
          {"copy", static_cast<double>(meter.copy) / nanoseconds}};
}

/// Starts (+1) or stops (-1) a meter. The reading covers the queue's commands so far, and none that is queued later.
Outcome meterAtThisPoint(State& state, const Ref<Queue>& queue, int change) {
  return afterHeldCalls(
      state, heldCallsOf(state, *queue), [&state, stream = queue->stream, change](const Ref<Failure>&) {
        // `meterUsers` counts the running meters. A metered session has one that never stops, so the count stays above
        // 0.
        stream->meterUsers = std::max(stream->meterUsers + change, state.metered ? 1 : 0);
        const std::uint64_t point = state.backlog.checkpoint(stream);
        const auto reading = std::make_shared<Meter>(stream->meter);
        if (point > stream->retired) {
          stream->observers.emplace_back(point, [reading, &meter = stream->meter] { *reading = meter; });
        }
        return Outcome::at(stream, point, [reading] { return inMilliseconds(*reading); });
      });
}

/// Gives `result` when each of `events`, none of which is held, is done.
Outcome whenDone(const std::vector<Ref<Event>>& events, std::function<Json()> result) {
  const Ref<Queue>& queue = events.front()->queue;
  if (queue && !queue->stream->outOfOrder &&
      std::ranges::all_of(events, [&](const auto& event) { return event->queue == queue; })) {
    const auto last = std::ranges::max_element(events, {}, &Event::point);
    return Outcome::at(queue->stream, (*last)->point, std::move(result));
  }
  const auto isDone = [](const Ref<Event>& event) { return event->status() <= CL_COMPLETE; };
  return Outcome::when([events, isDone] { return std::all_of(events.rbegin(), events.rend(), isDone); },
                       std::move(result));
}

}  // namespace

Outcome flush(const Flush& /*call*/) {
  // Every frame ends with a flush.
  return {};
}

Outcome finish(State& state, const Finish& call) {
  const auto wait = [&state, queue = call.queue, known = call.queue->failures.report(state.callNumber),
                     number = state.callNumber](const Ref<Failure>& cancelledBy) {
    const Ref<Stream>& stream = queue->stream;
    // Held commands can have failed since the call was made.
    const Ref<Failure> cause = known ? known : olderOf(queue->failures.report(number), cancelledBy);
    return Outcome::at(stream, state.backlog.checkpoint(stream), [&state, stream, cause, number] {
      if (cause) throw Spoiled(cause);
      requireNoDeviceFault(state, *stream, number);
      return Json();
    });
  };
  return afterHeldCalls(state, heldCallsOf(state, *call.queue), wait);
}

Plan enqueueMarkerWithWaitList(const EnqueueMarkerWithWaitList& /*call*/) {
  return {emptyPlan().submit, Plan::Kind::marker};
}

Plan enqueueBarrierWithWaitList(const EnqueueBarrierWithWaitList& /*call*/) {
  const auto submit = [](Submission& submission) {
    submission.addBarrier();
    return Outcome();
  };
  return {submit, Plan::Kind::barrier};
}

Outcome createUserEvent(State& state, const CreateUserEvent& call) {
  state.held.holdUserEvent(state.callNumber);
  state.objects.add(call.id, std::make_shared<Event>(call.context, nullptr, state.callNumber));
  return {};
}

Outcome setUserEventStatus(State& state, const SetUserEventStatus& call) {
  if (!call.event->isUser()) fail(CL_INVALID_EVENT, "event belongs to a command, and is not a user event");
  if (call.status > CL_COMPLETE)
    fail(CL_INVALID_VALUE, "status is {}; it must be CL_COMPLETE or negative", call.status);
  if (call.event->status() <= CL_COMPLETE) fail(CL_INVALID_OPERATION, "the event's status has been set before");
  call.event->setUserStatus(state, call.status, "failed");
  return {};
}

Outcome waitForEvents(State& state, const WaitForEvents& call) {
  if (call.events.empty()) fail(CL_INVALID_VALUE, "events is empty");
  std::vector<CallNumber> blockers;
  for (const auto& event : call.events) {
    call.events.front()->context->requireSame("an element of events", event->context);
    blockers.push_back(event->call);
  }
  // This is a wait on the events' queues too: the page takes the commands ahead of them to have run.
  const auto failureOfQueues = [events = call.events, number = state.callNumber]() -> Ref<Failure> {
    const auto found = std::ranges::find_if(
        events, [&](const auto& event) { return event->queue && event->queue->failures.first(number); });
    return found == events.end() ? nullptr : (*found)->queue->failures.report(number);
  };
  const auto wait = [&state, events = call.events, failureOfQueues, known = failureOfQueues()](const Ref<Failure>&) {
    return whenDone(events, [&state, events, held = known ? known : failureOfQueues()] {
      Ref<Failure> cause = held;
      for (const auto& event : events) cause = cause ? cause : event->failure(state.failures);
      if (cause) throw Spoiled(cause);
      return Json();
    });
  };
  return afterHeldCalls(state, std::move(blockers), wait);
}

Outcome waitForStatus(State& state, const WaitForStatus& call) {
  const auto wait = [call](const Ref<Failure>&) {
    if (call.status <= CL_COMPLETE) return whenDone({call.event}, [call] { return Json(call.event->status()); });
    // The status is saved when it is polled. A later one could say "complete" before the command's reads were answered.
    const auto seen = std::make_shared<cl_int>();
    return Outcome::when([call, seen] { return (*seen = call.event->status()) <= call.status; },
                         [seen] { return Json(*seen); });
  };
  if (call.event->status() <= call.status && call.status > CL_COMPLETE) return wait(nullptr);
  return afterHeldCalls(state, {call.event->call}, wait);
}

Outcome getEventTimes(const GetEventTimes& call) {
  Event& event = *call.event;
  if (event.isUser()) fail(CL_PROFILING_INFO_NOT_AVAILABLE, "a user event has no times");
  if (!event.queue->profiled)
    fail(CL_PROFILING_INFO_NOT_AVAILABLE, "the queue was made without CL_QUEUE_PROFILING_ENABLE");
  if (event.status() != CL_COMPLETE || !event.times) {
    fail(CL_PROFILING_INFO_NOT_AVAILABLE, "the command has not completed; wait for the event first");
  }
  Json times = Json::array();
  for (const cl_ulong time : *event.times) times.push_back(time == 0 ? 0 : event.queue->device->platform->rebase(time));
  return Outcome::of(std::move(times));
}

Outcome readMeter(State& state, const ReadMeter& /*call*/) {
  if (!state.metered) fail(CL_PROFILING_INFO_NOT_AVAILABLE, "the session was started without the meter");
  return Outcome::when([&state] { return state.backlog.idle(); },
                       [&state] { return inMilliseconds(state.backlog.meter()); });
}

Outcome startMeter(State& state, const StartMeter& call) {
  if (!call.queue->profiled)
    fail(CL_PROFILING_INFO_NOT_AVAILABLE, "the queue was made without CL_QUEUE_PROFILING_ENABLE");
  return meterAtThisPoint(state, call.queue, 1);
}

Outcome stopMeter(State& state, const StopMeter& call) { return meterAtThisPoint(state, call.queue, -1); }

}  // namespace pagecl::session::calls

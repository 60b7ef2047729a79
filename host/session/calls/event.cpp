// Events, waits and the meter. A wait is only a condition that `Session::poll` looks at.
#include <algorithm>

#include "session/generated/calls.hpp"
#include "session/submit.hpp"

namespace pagecl::session::calls {
namespace {

Json inMilliseconds(const Meter& meter) {
  constexpr double nanoseconds = 1e6;
  return {{"kernel", static_cast<double>(meter.kernel) / nanoseconds},
          {"copy", static_cast<double>(meter.copy) / nanoseconds}};
}

void reportFailure(Stream& stream) { requireCompleted(std::exchange(stream.failure, CL_SUCCESS), "a queued command"); }

/// The stream's meter as it stands when the commands so far are done, and no later one is counted.
Outcome meterAtThisPoint(State& state, const Ref<Stream>& stream) {
  const std::uint64_t point = state.backlog.checkpoint(stream);
  const auto reading = std::make_shared<Meter>(stream->meter);
  if (point > stream->retired)
    stream->observers.emplace_back(point, [reading, &meter = stream->meter] { *reading = meter; });
  return Outcome::when([stream, point] { return stream->retired >= point; },
                       [stream, reading] {
                         reportFailure(*stream);
                         return inMilliseconds(*reading);
                       });
}

}  // namespace

Outcome flush(State& /*state*/, const Flush& /*call*/) {
  // Every frame ends with a flush.
  return {};
}

Outcome finish(State& state, const Finish& call) {
  const Ref<Stream> stream = call.queue->stream;
  const std::uint64_t point = state.backlog.checkpoint(stream);
  return Outcome::when([stream, point] { return stream->retired >= point; },
                       [stream] {
                         reportFailure(*stream);
                         return Json();
                       });
}

Outcome enqueueMarkerWithWaitList(State& state, const EnqueueMarkerWithWaitList& call) {
  return enqueue(state, call, Work::other, clEnqueueMarkerWithWaitList);
}

Outcome enqueueBarrierWithWaitList(State& state, const EnqueueBarrierWithWaitList& call) {
  return enqueue(state, call, Work::other, clEnqueueBarrierWithWaitList);
}

Outcome createUserEvent(State& state, const CreateUserEvent& call) {
  auto event = std::make_shared<Event>();
  event->context = call.context;
  event->handle = opencl::create("create the event", clCreateUserEvent, call.context->handle.get());
  state.unsetUserEvents.push_back(event);
  state.objects.add(call.id, std::move(event));
  return {};
}

Outcome setUserEventStatus(State& state, const SetUserEventStatus& call) {
  if (!call.event->isUser()) fail(CL_INVALID_EVENT, "event belongs to a command, and is not a user event");
  if (call.status > CL_COMPLETE)
    fail(CL_INVALID_VALUE, "status is {}; it must be CL_COMPLETE or negative", call.status);
  if (!call.event->handle) fail(CL_INVALID_OPERATION, "the event's status has been set before");
  call.event->setUserStatus(state, call.status);
  return {};
}

Outcome waitForEvents(State& /*state*/, const WaitForEvents& call) {
  if (call.events.empty()) fail(CL_INVALID_VALUE, "events is empty");
  for (const auto& event : call.events)
    call.events.front()->context->requireSame("an element of events", event->context);
  const auto isDone = [](const Ref<Event>& event) { return event->status() <= CL_COMPLETE; };
  return Outcome::when([events = call.events, isDone] { return std::all_of(events.rbegin(), events.rend(), isDone); },
                       [events = call.events] {
                         for (const auto& event : events) requireCompleted(event->status(), "an event");
                         return Json();
                       });
}

Outcome waitForStatus(State& /*state*/, const WaitForStatus& call) {
  // The status that is reported is the one seen before the reads that it implies were looked at.
  const auto seen = std::make_shared<cl_int>();
  return Outcome::when([call, seen] { return (*seen = call.event->status()) <= std::max(call.status, CL_COMPLETE); },
                       [seen] { return Json(*seen); });
}

Outcome getEventTimes(State& /*state*/, const GetEventTimes& call) {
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
  ++call.queue->stream->meterUsers;
  return meterAtThisPoint(state, call.queue->stream);
}

Outcome stopMeter(State& state, const StopMeter& call) {
  // A metered session is a user that never stops.
  int& users = call.queue->stream->meterUsers;
  if (users > (state.metered ? 1 : 0)) --users;
  return meterAtThisPoint(state, call.queue->stream);
}

}  // namespace pagecl::session::calls

#include "session/scheduling/backlog.hpp"

#include <algorithm>

#include "session/objects/event.hpp"
#include "session/session.hpp"

namespace pagecl::session {

cl_ulong timeOf(const Handle<cl_event>& event, cl_profiling_info name) {
  cl_ulong time = 0;
  return clGetEventProfilingInfo(event.get(), name, sizeof time, &time, nullptr) == CL_SUCCESS ? time : 0;
}

void Stream::chooseQueue(bool needsProfiling) {
  constexpr int patience = 64;
  const int next = needsProfiling ? patience : std::max(0, profiledFor - 1);
  if (otherQueue && (next > 0) != (profiledFor > 0)) {
    constexpr std::string_view action = "order the queue";
    cl_event raw = nullptr;
    check(clEnqueueMarkerWithWaitList(handle.get(), 0, nullptr, &raw), action);
    const auto marker = opencl::own(raw);
    check(clFlush(handle.get()), action);
    check(clEnqueueBarrierWithWaitList(otherQueue.get(), 1, &raw, nullptr), action);
    std::swap(handle, otherQueue);
  }
  profiledFor = next;
}

cl_int Stream::enqueueBarrier(cl_uint count, const cl_event* waitList, cl_event* event) const {
  if (!outOfOrder || count == 0) return clEnqueueBarrierWithWaitList(handle.get(), count, waitList, event);
  // PoCL lets a barrier with a wait list overtake the barrier before it, and later commands wait only for the last.
  // A marker does wait for that earlier barrier.
  cl_event raw = nullptr;
  check(clEnqueueMarkerWithWaitList(handle.get(), count, waitList, &raw), "order the queue");
  const auto marker = opencl::own(raw);
  return clEnqueueBarrierWithWaitList(handle.get(), 1, &raw, event);
}

bool Backlog::wantsEvent(const Stream& stream) const {
  constexpr std::size_t stride = 256;
  return stream.untracked >= std::min(stride, window_ / 2) || stream.meterUsers > 0;
}

void Backlog::add(const Ref<Stream>& stream, Tracked command) {
  if (std::ranges::find(active_, stream) == active_.end()) active_.push_back(stream);
  stream->needsFlush = true;
  if (++stream->untracked == 1 && !command.done) unmarked_.insert(stream);
  ++untracked_;
  if (!command.done) return;
  command.commands = std::exchange(stream->untracked, 0);
  untracked_ -= command.commands;
  commands_ += command.commands;
  heldBytes_ += command.heldBytes;
  stream->tracked.push_back(std::move(command));
}

std::uint64_t Backlog::checkpoint(const Ref<Stream>& stream) {
  // Out of order, a finished command says nothing about those before it.
  if (stream->untracked > 0 || stream->outOfOrder) {
    cl_event marker = nullptr;
    check(clEnqueueMarkerWithWaitList(stream->handle.get(), 0, nullptr, &marker), "mark the queue");
    Tracked entry;
    entry.done = opencl::own(marker);
    add(stream, std::move(entry));
  }
  return stream->end();
}

void Backlog::trackAll() {
  for (const auto& weak : std::exchange(unmarked_, {})) {
    try {
      if (const auto stream = weak.lock(); stream && stream->untracked > 0) checkpoint(stream);
    } catch (const Error&) {
      // The error is dropped here, because the queue's next wait meets the same fault and can report it to the page.
    }
  }
}

void Backlog::keepUntilIdle(const Ref<Stream>& stream, std::shared_ptr<void> memory, std::size_t bytes) {
  if (checkpoint(stream) == stream->retired) return;
  Tracked entry;
  entry.done = stream->tracked.back().done;
  entry.keep = std::move(memory);
  entry.releasedBytes = bytes;
  releasedBytes_ += bytes;
  stream->tracked.push_back(std::move(entry));
}

void Backlog::flush() {
  for (const auto& stream : active_) {
    if (!stream->needsFlush) continue;
    stream->needsFlush = false;
    if (const cl_int status = clFlush(stream->handle.get()); status != CL_SUCCESS) stream->faultStatus = status;
  }
}

void Backlog::retireFront(Stream& stream, cl_int status) {
  const Tracked& front = stream.tracked.front();
  if (status < 0) stream.faultStatus = status;
  if (const auto event = front.event.lock()) event->status();
  if (front.metered != Work::other && status == CL_COMPLETE) {
    const cl_ulong start = timeOf(front.done, CL_PROFILING_COMMAND_START);
    const cl_ulong took = std::max(start, timeOf(front.done, CL_PROFILING_COMMAND_END)) - start;
    const auto counter = front.metered == Work::kernel ? &Meter::kernel : &Meter::copy;
    stream.meter.*counter += took;
    meter_.*counter += took;
  }
  commands_ -= front.commands;
  heldBytes_ -= front.heldBytes;
  releasedBytes_ -= front.releasedBytes;
  stream.tracked.pop_front();
  ++stream.retired;
  while (!stream.observers.empty() && stream.observers.front().first <= stream.retired) {
    stream.observers.front().second();
    stream.observers.pop_front();
  }
}

bool Backlog::retire() {
  bool any = false;
  for (const auto& stream : active_) {
    while (!stream->tracked.empty()) {
      const cl_int status = opencl::statusOf(stream->tracked.front().done);
      if (status > CL_COMPLETE) break;
      retireFront(*stream, status);
      any = true;
    }
  }
  std::erase_if(active_, [](const Ref<Stream>& stream) { return stream->tracked.empty() && !stream->needsFlush; });
  return any;
}

void Backlog::drain() {
  for (const auto& stream : active_) clFinish(stream->handle.get());
  for (const auto& stream : active_) {
    stream->observers.clear();
    stream->tracked.clear();
  }
  active_.clear();
}

bool Backlog::wakesPromptly() const {
  return std::ranges::all_of(active_,
                             [](const Ref<Stream>& stream) { return stream->callsBack && !stream->outOfOrder; });
}

void Backlog::requestWakeUps(Output& output) {
  for (const auto& stream : active_) {
    if (!stream->callsBack || stream->tracked.empty()) continue;
    for (Tracked* entry : {&stream->tracked.front(), &stream->tracked.back()}) {
      if (!std::exchange(entry->wakes, true)) output.wakeAfter(entry->done.get());
    }
  }
}

}  // namespace pagecl::session

// The one way that a command reaches a driver's queue.
#pragma once

#include "session/state.hpp"

namespace pagecl::session {

/// The last three arguments of every `clEnqueue...` function.
struct Ordering {
  cl_uint count;
  const cl_event* waitList;
  cl_event* event;
};

struct Command {
  Work work = Work::other;
  const WaitList* waitList = nullptr;
  /// The page's event for it.
  NewId event{};
  /// The page's data that it reads or writes. Such a command always has a driver event.
  wire::Bytes data{};
  /// It continues the stream's transfer, so it waits for the part before and shares its start.
  bool continues = false;
  /// It is one of several commands that do one call, though it has no data.
  bool isPart = false;
  bool needsEvent = false;
};

/// Where a command goes: to one of the page's queues, or to a context's service stream.
struct Destination {
  Destination(const Ref<Queue>& queue) : context(*queue->context), stream(queue->stream), queue(queue) {}
  Destination(Context& context) : context(context), stream(context.service) {}

  Context& context;
  const Ref<Stream>& stream;
  Ref<Queue> queue;
};

void requireWaitable(const Context& context, const WaitList& waitList);
/// Fails if `status`, which `what` ended with, is an error.
void requireCompleted(cl_int status, std::string_view what);

/// Returns the driver's event, if the command needed one.
Handle<cl_event> submit(State& state, const Destination& to, const Command& command,
                        const std::function<cl_int(cl_command_queue, Ordering)>& enqueue);

/// Fills a range of a buffer, and returns the event of the last piece if there were several or `command` needs one.
Handle<cl_event> submitFill(State& state, const Destination& to, const Command& command, cl_mem buffer,
                            std::span<const std::byte> pattern, std::size_t offset, std::size_t size);

/// Submits a call of the page's. `function` takes the queue, `arguments` and the three of `Ordering`.
template <class Call, class Function, class... Bound>
Outcome enqueue(State& state, const Call& call, Work work, Function function, Bound... arguments) {
  submit(state, call.queue, {work, &call.waitList, call.event}, [&](cl_command_queue queue, Ordering order) {
    return function(queue, arguments..., order.count, order.waitList, order.event);
  });
  return {};
}

}  // namespace pagecl::session

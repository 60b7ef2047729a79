#include "session/submit.hpp"

#include <algorithm>
#include <cstring>

namespace pagecl::session {

void requireWaitable(const Context& context, const WaitList& waitList) {
  for (const auto& event : waitList.events) {
    context.requireSame("an event of waitList", event->context);
    // Drivers differ on a command behind an event that has already failed, and some never finish it.
    if (const cl_int status = event->status(); status < 0) {
      fail(CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST, "an event of waitList has failed with status {}", status);
    }
  }
}

void requireCompleted(cl_int status, std::string_view what) {
  if (status >= CL_COMPLETE) return;
  fail(CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST,
       "{} ended with status {}: a user event ahead of it failed, or a kernel faulted on the device", what, status);
}

Handle<cl_event> submit(State& state, const Destination& to, const Command& command,
                        const std::function<cl_int(cl_command_queue, Ordering)>& enqueue) {
  Stream& stream = *to.stream;
  if (state.backlog.commands() + stream.untracked >= state.options.queuedCommands) {
    fail(limitReached, "the session's limit of {} unfinished commands is reached", state.options.queuedCommands);
  }
  std::vector<cl_event> before;
  if (command.waitList != nullptr) {
    requireWaitable(to.context, *command.waitList);
    for (const auto& event : command.waitList->events) {
      if (event->handle) before.push_back(event->handle.get());
    }
  }
  if (command.continues && stream.outOfOrder && stream.transferLatest && opencl::statusOf(stream.transferLatest) > 0) {
    before.push_back(stream.transferLatest.get());
  }
  to.context.applyFences(stream);

  const bool isTransfer = command.isPart || !command.data.view.empty();
  const bool wantsEvent = command.event.value != 0 || command.needsEvent || isTransfer || Backlog::wantsEvent(stream);
  cl_event raw = nullptr;
  const Ordering order{static_cast<cl_uint>(before.size()), before.empty() ? nullptr : before.data(),
                       wantsEvent ? &raw : nullptr};
  check(enqueue(stream.handle.get(), order), "queue the command");

  Tracked entry;
  if (raw != nullptr) entry.done = opencl::own(raw);
  entry.keep = command.data.owner;
  entry.heldBytes = command.data.view.size();
  if (stream.meterUsers > 0) entry.metered = command.work;
  if (isTransfer) {
    if (!command.continues) stream.transferStart = entry.done;
    stream.transferLatest = entry.done;
  }
  if (command.event.value != 0) {
    auto event = std::make_shared<Event>();
    event->context = to.queue->context;
    event->queue = to.queue;
    event->handle = entry.done;
    if (command.continues) event->first = stream.transferStart;
    entry.event = event;
    state.objects.add(command.event, std::move(event));
  }
  Handle<cl_event> done = entry.done;
  state.backlog.add(to.stream, std::move(entry));
  return done;
}

Handle<cl_event> submitFill(State& state, const Destination& to, const Command& command, cl_mem buffer,
                            std::span<const std::byte> pattern, std::size_t offset, std::size_t size) {
  // Drivers may count a fill's repeats in 32 bits.
  constexpr std::size_t longestPiece = 1U << 30;
  // Drivers read the pattern as a vector, so it is copied to memory of that alignment.
  cl_ulong16 aligned{};
  std::memcpy(&aligned, pattern.data(), pattern.size());
  Handle<cl_event> done;
  for (std::size_t at = 0; at < size; at += longestPiece) {
    const std::size_t length = std::min(longestPiece, size - at);
    Command piece = command;
    piece.continues = at > 0;
    piece.isPart = size > longestPiece;
    if (at + length < size) piece.event = {};
    done = submit(state, to, piece, [&](cl_command_queue queue, Ordering order) {
      return clEnqueueFillBuffer(queue, buffer, &aligned, pattern.size(), offset + at, length, order.count,
                                 order.waitList, order.event);
    });
  }
  return done;
}

}  // namespace pagecl::session

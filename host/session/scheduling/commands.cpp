#include "session/scheduling/commands.hpp"

#include "session/failures/footprint.hpp"

namespace pagecl::session {
namespace {

using Kind = Plan::Kind;

/// A command on its way to the driver.
struct Command {
  Plan plan;
  Ref<Event> event;
  /// An earlier failure has spoiled the command, and has already been spread to what the command would write.
  bool spoiled = false;
};

Outcome submit(State& state, const Command& command) {
  const Plan& plan = command.plan;
  Submission submission(state, *plan.context, plan.queue, plan.waitList->events, command.event);
  if (!command.spoiled) return plan.submit(submission);
  // A spoiled command does no work, but the commands behind it may rely on the order that it sets.
  if (plan.kind == Kind::barrier) {
    submission.addBarrier();
  } else if (command.event || !plan.waitList->events.empty()) {
    submission.add({}, bindDriverCall(clEnqueueMarkerWithWaitList));
  }
  return {};
}

void spoil(State& state, Command& command, const Footprint& footprint, CallNumber call, const Ref<Failure>& cause) {
  command.spoiled = true;
  if (command.event) command.event->failWith(cause);
  if (command.plan.kind != Kind::read) footprint.spoil(state, call, cause);
}

void requireRoomForWait(const State& state) {
  if (state.held.size() > state.options.limits.queuedCommands + mostWaits) {
    fail(limitReached, "the session's limit of {} waits at once is reached", mostWaits);
  }
}

/// A held call keeps its wait list. A long list counts as memory; the limit on commands bounds the short ones.
std::shared_ptr<void> chargeForEvents(State& state, std::size_t count) {
  constexpr std::size_t longestFree = 64;
  constexpr std::size_t bytesForEach = 64;
  return count > longestFree ? state.charge(count * bytesForEach) : nullptr;
}

bool waitsForWholeQueue(const Plan& plan) {
  return (plan.kind == Kind::marker || plan.kind == Kind::barrier) && plan.waitList->events.empty();
}

QueueWait queueWaitOf(const Plan& plan, const std::optional<Asker>& asker) {
  if (plan.kind == Kind::read && asker && !asker->quiet) return QueueWait::reports;
  return waitsForWholeQueue(plan) ? QueueWait::inherits : QueueWait::none;
}

std::vector<CallNumber> blockersOf(const State& state, const Plan& plan, const Footprint& footprint) {
  if (state.held.empty() || !plan.queue) return {};
  std::vector<CallNumber> blockers{plan.queue->heldBarrier};
  const auto& others = plan.queue->heldOutOfOrder;
  if (waitsForWholeQueue(plan)) blockers.insert(blockers.end(), others.begin(), others.end());
  for (const auto& event : footprint.waitList) blockers.push_back(event->call);
  for (const auto& memory : footprint.used) blockers.push_back(memory->root().heldBlockingWrite);
  std::erase_if(blockers, [&](CallNumber call) { return !state.held.holds(call); });
  return blockers;
}

/// Makes the commands that must follow the running one wait for it.
void noteHeld(const State& state, const Plan& plan, const Footprint& footprint) {
  Queue& queue = *plan.queue;
  if (waitsForWholeQueue(plan)) queue.heldOutOfOrder.clear();
  if (!queue.stream->outOfOrder || plan.kind == Kind::barrier) {
    queue.heldBarrier = state.callNumber;
  } else {
    queue.heldOutOfOrder.push_back(state.callNumber);
  }
  if (queue.heldOutOfOrder.size() > 2 * state.held.size()) {
    std::erase_if(queue.heldOutOfOrder,
                  [&](CallNumber call) { return call != state.callNumber && !state.held.holds(call); });
  }
  if (plan.kind == Kind::blockingWrite) footprint.written.front()->root().heldBlockingWrite = state.callNumber;
}

void hold(State& state, Command command, Footprint footprint, const std::vector<CallNumber>& blockers,
          std::string_view name) {
  if (state.held.size() > state.options.limits.queuedCommands) {
    fail(limitReached, "{} commands wait for user events, which is the limit; set an event, or {}",
         state.options.limits.queuedCommands, state.options.limits.raise("Queued commands of a session"));
  }
  auto charge = chargeForEvents(state, footprint.waitList.size());
  if (command.spoiled) {
    // These three members keep the call alive, and its data would go on taking room in a ring or a stripe.
    command.plan.waitList = std::make_shared<const WaitList>(*command.plan.waitList);
    command.plan.submit = nullptr;
    command.plan.detach = nullptr;
  } else {
    command.plan.detach();
  }
  noteHeld(state, command.plan, footprint);
  if (command.event) command.event->noteQueued();
  const auto reader = command.plan.kind == Kind::read && !command.spoiled ? state.asker : std::nullopt;
  if (reader) state.replies.announceHeld(*reader);
  auto resume = [&state, command = std::move(command), footprint = std::move(footprint), call = state.callNumber,
                 reader, name, charge = std::move(charge)](const Ref<Failure>& cancelledBy) mutable {
    Ref<Failure> cause = state.failures.renew(cancelledBy);
    Ref<Failure> cancels = cause;
    // The held commands ahead of this one can have failed since it was made.
    if (!command.spoiled && !cause) cause = footprint.inheritedFailure(state, call, queueWaitOf(command.plan, reader));
    if (!command.spoiled && cause) spoil(state, command, footprint, call, cause);
    try {
      Outcome outcome = submit(state, command);
      if (reader && !cause) state.replies.answer(*reader, std::move(outcome));
    } catch (const Error& error) {
      if (!cause) cause = state.failures.add(error.code, error.what(), std::string(name));
      spoil(state, command, footprint, call, cause);
    }
    if (reader && cause) state.replies.refuse(*reader, Spoiled(cause));
    return cancels;
  };
  state.held.hold(state.callNumber, blockers, std::move(resume));
}

}  // namespace

void requireWaitable(const Context& context, const WaitList& waitList) {
  for (const auto& event : waitList.events) {
    context.requireSame("an event of waitList", event->context);
    if (event->isUser() && event->status() < 0) {
      fail(CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST, "an event of waitList has failed with status {}",
           event->status());
    }
  }
}

Outcome runCommand(State& state, const CallRow& row, const Value& call, Plan plan) {
  requireWaitable(*plan.context, *plan.waitList);
  const bool isRead = plan.kind == Kind::read;
  const NewId id = plan.event;
  const auto event = id.value != 0 ? std::make_shared<Event>(plan.context, plan.queue, state.callNumber) : nullptr;
  Command command{std::move(plan), event};
  Outcome outcome;
  Ref<Failure> cause;
  if (!state.failures.anyUntold() && state.held.empty() && command.plan.waitList->events.empty()) {
    outcome = submit(state, command);
  } else {
    Footprint footprint(state.objects, row, call);
    cause = footprint.inheritedFailure(state, state.callNumber, queueWaitOf(command.plan, state.asker));
    if (cause) spoil(state, command, footprint, state.callNumber, cause);
    if (const auto blockers = blockersOf(state, command.plan, footprint); blockers.empty()) {
      outcome = submit(state, command);
    } else {
      hold(state, std::move(command), std::move(footprint), blockers, row.name);
      outcome.answeredLater = isRead;
    }
  }
  if (event) state.objects.add(id, event);
  // Only a read reports that it is spoiled. Any other command replies with success, as it would seem to if the page had
  // not asked, so that the client's memo changes no status.
  if (cause && isRead) throw Spoiled(cause);
  return outcome;
}

std::vector<CallNumber> heldCallsOf(const State& state, Queue& queue) {
  requireRoomForWait(state);
  std::vector<CallNumber> calls = queue.heldOutOfOrder;
  if (!calls.empty()) queue.heldOutOfOrder = {state.callNumber};
  calls.push_back(queue.heldBarrier);
  return calls;
}

Outcome afterHeldCalls(State& state, std::vector<CallNumber> blockers,
                       std::function<Outcome(const Ref<Failure>&)> wait) {
  const std::size_t events = blockers.size();
  std::erase_if(blockers, [&](CallNumber call) { return !state.held.holds(call); });
  if (blockers.empty()) return wait(nullptr);
  requireRoomForWait(state);
  state.held.hold(state.callNumber, blockers,
                  [&state, asker = state.asker, wait = std::move(wait),
                   charge = chargeForEvents(state, events)](const Ref<Failure>& cancelledBy) {
                    try {
                      Outcome outcome = wait(cancelledBy);
                      if (asker) state.replies.answer(*asker, std::move(outcome));
                    } catch (const Error& error) {
                      if (asker) state.replies.refuse(*asker, error);
                    }
                    return cancelledBy;
                  });
  Outcome outcome;
  outcome.answeredLater = true;
  return outcome;
}

void requireNoDeviceFault(State& state, Stream& stream, CallNumber call) {
  if (const cl_int status = std::exchange(stream.faultStatus, CL_SUCCESS); status != CL_SUCCESS) {
    stream.fault = deviceFault(state.failures, status);
  }
  if (stream.fault && stream.fault->spoils(call)) throw Spoiled(stream.fault);
}

}  // namespace pagecl::session

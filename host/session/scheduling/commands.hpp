// What becomes of a command that has passed validation: it goes to the driver, is held behind a user event, or is
// spoiled by an earlier failure. Waits are held in the same way.
#pragma once

#include "session/decoding/tables.hpp"
#include "session/state.hpp"

namespace pagecl::session {

/// Fails unless each event is of `context`, and none is a user event that has failed.
void requireWaitable(const Context& context, const WaitList& waitList);

Outcome runCommand(State& state, const CallRow& row, const Value& call, Plan plan);

/// The held calls that a wait for the whole queue must follow. Later waits follow the running call in their place,
/// which keeps the list short.
std::vector<CallNumber> heldCallsOf(const State& state, Queue& queue);

/// Answers with `wait`, once none of `blockers` is held. `wait` is given the failure that cancelled a blocker, or null.
Outcome afterHeldCalls(State& state, std::vector<CallNumber> blockers,
                       std::function<Outcome(const Ref<Failure>&)> wait);

/// Throws if a command of the stream has failed on the device, and the page had not been told when it made `call`.
void requireNoDeviceFault(State& state, Stream& stream, CallNumber call);

}  // namespace pagecl::session

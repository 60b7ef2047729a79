// The rules of spoiling: which objects a call touches, and how a failure passes through them. The objects are read from
// the call's JSON, as far as that names live objects, because a call that cannot be decoded spoils the others all the
// same.
#pragma once

#include "session/decoding/tables.hpp"
#include "session/state.hpp"

namespace pagecl::session {

/// What a command does about the failures of the earlier commands in its queue.
enum class QueueWait {
  /// The command inherits a failure only from its memory and its wait list.
  none,
  /// The command waits for the whole queue, as a marker or a barrier does, and leaves the failures for a later wait.
  inherits,
  /// The command is a blocking read, whose error reports the queue's failures.
  reports
};

struct Footprint {
  Footprint(const Objects& objects, const CallRow& row, const Value& call);

  /// The failure that spoils the call, or null. A failure of the queue comes first, as `wait` says; then the oldest
  /// that reaches the call through its wait list or its memory.
  [[nodiscard]] Ref<Failure> inheritedFailure(State& state, CallNumber call, QueueWait wait = QueueWait::none) const;
  /// Leaves `cause` with the queue, and with all that the call could have written.
  void spoil(const State& state, CallNumber call, const Ref<Failure>& cause) const;

  Ref<Context> context;
  Ref<Queue> queue;
  Ref<Kernel> kernel;
  std::vector<Ref<Event>> waitList;
  /// The memory that the call reads or writes.
  std::vector<Ref<Memory>> used;
  /// The part of `used` that it could write.
  std::vector<Ref<Memory>> written;
};

/// Spoils what a refused call would have made, set or written. Returns the cause that it leaves there.
Ref<Failure> spreadRefusal(State& state, const CallRow* row, const Value& call, const Error& error);

}  // namespace pagecl::session

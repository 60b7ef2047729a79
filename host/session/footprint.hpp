// The objects that a call touches, and how a failure passes through them. They are read from the call's JSON, as far as
// that names live objects, because a call that cannot be decoded spoils the others all the same.
#pragma once

#include "session/state.hpp"
#include "session/tables.hpp"

namespace pagecl::session {

struct Footprint {
  Footprint(const Objects& objects, const CallRow& row, const Value& call);

  /// The oldest failure that spoils the call through its wait list or its memory, or null.
  [[nodiscard]] Ref<Failure> inheritedFailure(State& state, CallNumber call) const;
  /// Leaves `cause` with the queue, and with all that the call could have written.
  void spoil(const State& state, CallNumber call, const Ref<Failure>& cause) const;

  Ref<Context> context;
  Ref<Queue> queue;
  Ref<Kernel> kernel;
  std::vector<Ref<Event>> waitList;
  /// What it reads or writes, and among that what it could write.
  std::vector<Ref<Memory>> used;
  std::vector<Ref<Memory>> written;
};

/// Spoils what a refused call would have made, set or written. Returns the cause that it leaves there.
Ref<Failure> spreadRefusal(State& state, const CallRow* row, const Value& call, const Error& error);

}  // namespace pagecl::session

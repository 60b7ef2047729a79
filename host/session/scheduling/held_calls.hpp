// The calls that wait, directly or not, for a user event that the page has not set. Drivers never see a user event:
// some abort or report success when one fails, and a command that a driver holds must not depend on the page.
#pragma once

#include <functional>
#include <map>

#include "session/failures/failures.hpp"

namespace pagecl::session {

class HeldCalls {
 public:
  /// Takes the failure that has cancelled the call, or null. Returns the failure that cancels later calls.
  using Resume = std::function<Ref<Failure>(const Ref<Failure>&)>;

  /// Holds a user event, until `release`.
  void holdUserEvent(CallNumber call);
  /// Holds a call until each of `blockers`, which must be held, has been resumed.
  void hold(CallNumber call, const std::vector<CallNumber>& blockers, Resume resume);
  /// Lets go of a user event, and resumes what waited only for it, in the page's order. Its failure cancels the calls
  /// that were behind it at the call `now`, even if another event holds them for longer, and no later one.
  void release(CallNumber userEvent, Ref<Failure> failure, CallNumber now);

  [[nodiscard]] bool holds(CallNumber call) const { return calls_.contains(call); }
  [[nodiscard]] bool empty() const { return calls_.empty(); }
  [[nodiscard]] std::size_t size() const { return calls_.size(); }

 private:
  struct Held {
    std::size_t blockers = 0;
    std::vector<CallNumber> behind;
    Ref<Failure> cancelledBy;
    Resume resume;
    CallNumber cancelledAt = 0;
  };

  std::map<CallNumber, Held> calls_;
};

}  // namespace pagecl::session

#include "session/scheduling/held_calls.hpp"

#include <algorithm>
#include <set>

namespace pagecl::session {

void HeldCalls::holdUserEvent(CallNumber call) { calls_[call].resume = std::identity(); }

void HeldCalls::hold(CallNumber call, const std::vector<CallNumber>& blockers, Resume resume) {
  for (const CallNumber blocker : blockers) calls_.at(blocker).behind.push_back(call);
  calls_[call] = {blockers.size(), {}, nullptr, std::move(resume)};
}

void HeldCalls::release(CallNumber userEvent, Ref<Failure> failure, CallNumber now) {
  calls_.at(userEvent).cancelledBy = std::move(failure);
  calls_.at(userEvent).cancelledAt = now;
  for (std::set<CallNumber> ready{userEvent}; !ready.empty(); ready.erase(ready.begin())) {
    const Held call = std::move(calls_.extract(*ready.begin()).mapped());
    const Ref<Failure> cancels = call.resume(call.cancelledBy);
    for (const CallNumber number : call.behind) {
      Held& next = calls_.at(number);
      if (cancels && number < call.cancelledAt) {
        next.cancelledBy = olderOf(next.cancelledBy, cancels);
        next.cancelledAt = std::max(next.cancelledAt, call.cancelledAt);
      }
      if (--next.blockers == 0) ready.insert(number);
    }
  }
}

}  // namespace pagecl::session

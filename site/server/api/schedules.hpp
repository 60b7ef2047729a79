#pragma once

#include "api/call.hpp"

namespace pagecl::site {

/// A problem's `opens`, `closes` and `hideAnswers`, and what follows from them now: its `state` (upcoming, open or
/// closed), and whether members' answers are `hidden` from one another.
Json scheduleOf(Connection& db, const std::string& problem);
/// The problem that the route's path names. Until it opens, only moderators may see it.
const Problem& subjectProblem(const Call& call);
/// Refuses a member's answer to a problem that has closed.
void requireNotClosed(const Call& call, const Problem& problem);

Json changeSchedule(Call& call);

}  // namespace pagecl::site

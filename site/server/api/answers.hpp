#pragma once

#include "api/call.hpp"

namespace pagecl::site {

/// The answer that has this id, if the caller may see it: until it is published, only its author and moderators may.
Json visibleAnswer(const Call& call, Id id);
/// The answer that the route's path names.
Json subjectAnswer(const Call& call);

/// Publishes the answers that come with the problems. One whose files have changed becomes a new revision.
void shipAnswers(Connection& db, const Problems& problems);

Json listProblems(Call& call);
Json getProblem(Call& call);
Json listPublishedAnswers(Call& call);
Json listOwnAnswers(Call& call);
Json listDerivedAnswers(Call& call);
Json getAnswer(Call& call);
Json postAnswer(Call& call);

}  // namespace pagecl::site

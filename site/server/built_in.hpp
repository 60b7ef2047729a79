#pragma once

#include "problems.hpp"

namespace pagecl::site {

/// Makes the answers of the account `built-in` match the problems' folders. A changed folder becomes a revision, a
/// renamed one keeps its answer and timings, and the answer of a deleted one is withdrawn.
void syncBuiltInAnswers(Connection& db, const Problems& problems);

}  // namespace pagecl::site

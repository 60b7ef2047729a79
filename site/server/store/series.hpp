// Keeps each series' summary in step with its runs, at a cost that does not grow with them. Call these in a
// transaction.
#pragma once

#include <vector>

#include "store/database.hpp"

namespace pagecl::site {

struct Sample {
  double value;
  double weight;
};

/// The value that has `fraction` of the weight below it; 0 if there are no samples.
double weightedQuantile(std::vector<Sample> samples, double fraction);

/// Stores a run, given the parameters of the queries `addSeries` and `addRun`.
void recordRun(Connection& db, Json run);

/// The series in which a member has runs.
Json seriesOf(Connection& db, Id user);
/// Summarises series afresh, after runs of theirs were deleted.
void recountSeries(Connection& db, const Json& series);
/// Takes a member's runs out of every summary, or puts them back. Call it after changing their role.
void setRunsCounted(Connection& db, Id user, bool counted);

}  // namespace pagecl::site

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

/// Takes a member's runs out of every summary.
void discountRunsOf(Connection& db, Id user);

}  // namespace pagecl::site

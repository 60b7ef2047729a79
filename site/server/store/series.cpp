#include "store/series.hpp"

#include <algorithm>
#include <map>

namespace pagecl::site {
namespace {

constexpr std::size_t countedPerMember = 15;
constexpr int countedPerSeries = 1000;

// Each member weighs the same however often they ran, so nobody can outvote the others by posting again and again.
// Visitors cannot be told apart; each of their runs weighs one.
void summarise(Connection& db, Id series, int addedRuns) {
  const auto runs = db.rows("countedRuns", {{"series", series}, {"count", countedPerSeries}});
  std::map<Id, int> runsOf;
  for (const auto& run : runs) ++runsOf[run["runner"]];

  Json summary{{"series", series}, {"added", addedRuns}, {"runners", runsOf.size()}};
  for (const std::string time : {"core", "copy", "total", "javascript"}) {
    std::vector<Sample> samples;
    for (const auto& run : runs) {
      const Id runner = run["runner"];
      if (time == "javascript" && run[time] == 0) continue;
      samples.push_back({run[time], runner == 0 ? 1.0 : 1.0 / runsOf[runner]});
    }
    summary[time + "Low"] = weightedQuantile(samples, 0.25);
    summary[time + "Median"] = weightedQuantile(samples, 0.5);
    summary[time + "High"] = weightedQuantile(samples, 0.75);
  }
  db.execute("summariseSeries", summary);
}

}  // namespace

double weightedQuantile(std::vector<Sample> samples, double fraction) {
  constexpr double rounding = 1e-9;
  std::ranges::sort(samples, {}, &Sample::value);
  double wanted = 0;
  for (const auto& sample : samples) wanted += sample.weight * fraction;
  for (std::size_t i = 0; i < samples.size(); ++i) {
    wanted -= samples[i].weight;
    if (wanted < -rounding || i + 1 == samples.size()) return samples[i].value;
    if (wanted < rounding) return (samples[i].value + samples[i + 1].value) / 2;
  }
  return 0;
}

void recordRun(Connection& db, Json run) {
  const auto known = db.row("findSeries", run);
  const Id series = known ? known->at("id").get<Id>() : db.insert("addSeries", run);
  run["series"] = series;
  db.execute("addRun", run);
  if (run["user"] != 0) {
    const auto counted = db.rows("countedRunsOf", run);
    for (auto i = countedPerMember; i < counted.size(); ++i) db.execute("uncountRun", counted[i]);
  }
  summarise(db, series, 1);
}

Json seriesOf(Connection& db, Id user) { return db.rows("seriesOf", {{"user", user}}); }

void recountSeries(Connection& db, const Json& series) {
  for (const auto& each : series) {
    db.execute("recountSeries", {{"series", each["id"]}});
    summarise(db, each["id"], 0);
  }
}

void setRunsCounted(Connection& db, Id user, bool counted) {
  const auto series = seriesOf(db, user);
  db.execute("uncountRunsOf", {{"user", user}});
  if (counted) {
    for (const auto& each : series) {
      const Json latest{{"user", user}, {"series", each["id"]}, {"count", countedPerMember}};
      for (const auto& run : db.rows("latestRunsOf", latest)) db.execute("countRun", run);
    }
  }
  recountSeries(db, series);
}

}  // namespace pagecl::site

#include "api/runs.hpp"

#include <set>

#include "api/answers.hpp"
#include "api/schedules.hpp"
#include "secrets.hpp"
#include "store/series.hpp"

namespace pagecl::site {
namespace {

constexpr Rate sharedRuns{"shared runs", 600};
// A whole class can share one address, and a sweep is 11 runs.
constexpr Rate visitorsRuns{"shared runs from one address", 10'000};
constexpr std::size_t runsPerPost = 20;
constexpr std::int64_t mostPieces = 65'536;
// A kernel takes some time, so a zero means that none ran or that the number was made up.
constexpr double shortestMs = 1e-6;
constexpr double longestMs = 3'600'000;

Json deviceOf(const Fields& fields) {
  Json device{{"type", fields.choice("type", {"cpu", "gpu", "accelerator", "custom"})},
              {"vendor", fields.line("vendor", {0, 200})},
              {"name", fields.line("name", {1, 200})},
              {"platform", fields.line("platform", {0, 200})},
              {"computeUnits", fields.integer("computeUnits", 0, 1'000'000)}};
  // Some drivers report the clock of the moment, so it is no part of a device's identity.
  device["digest"] = digest(device.dump());
  device["clockMHz"] = fields.integer("clockMHz", 0, 1'000'000);
  return device;
}

Json timesOf(const Fields& run) {
  const auto pieces = run.has("pieces") ? run.integer("pieces", 1, mostPieces) : 0;
  if ((pieces & (pieces - 1)) != 0) throw Refusal(400, "The number of pieces must be a power of two.");
  return {{"pieces", pieces},
          {"core", run.number("core", shortestMs, longestMs)},
          {"copy", run.number("copy", 0, longestMs)},
          {"total", run.number("total", shortestMs, longestMs)}};
}

std::string_view runnerKind(const Call& call, const Json& answer) {
  if (!call.user) return "visitors";
  return answer["authorId"] == call.userId() ? "author" : "members";
}

}  // namespace

Json postRuns(Call& call) {
  const auto answer = subjectAnswer(call);
  if (answer["status"] != "published") throw Refusal(409, "Timings are kept only for published answers.");
  const auto device = deviceOf(call.body.object("device"));
  Json common{{"problem", answer["problem"]},
              {"answer", answer["id"]},
              {"user", call.userId()},
              {"runBy", runnerKind(call, answer)},
              {"browser", call.body.line("browser", {1, 200})},
              {"driver", call.body.object("device").line("driver", {0, 200})},
              {"javascript", call.body.has("javascript") ? call.body.number("javascript", shortestMs, longestMs) : 0}};
  std::vector<Json> runs;
  for (const auto& run : call.body.objects("runs", runsPerPost)) runs.push_back(timesOf(run));

  Transaction transaction(call.db);
  const auto scope = "runs " + call.subject;
  if (call.findReceipt(scope)) return {{"runBy", common["runBy"]}};
  call.keepReceipt(scope, answer["id"]);
  call.spend(call.user ? sharedRuns : visitorsRuns, call.user ? call.user->name : call.address,
             static_cast<int>(runs.size()));
  const auto known = call.db.row("findDevice", device);
  common["device"] = known ? known->at("id").get<Id>() : call.db.insert("addDevice", device);
  for (auto& run : runs) {
    run.update(common);
    recordRun(call.db, run);
  }
  transaction.commit();
  return {{"runBy", common["runBy"]}};
}

Json getTimings(Call& call) {
  const Id answer = subjectAnswer(call)["id"];
  return {{"series", call.db.rows("answerSeries", {{"answer", answer}, {"count", 2'000}})},
          {"latest", call.db.rows("latestRuns", {{"answer", answer}, {"count", 10}})}};
}

Json getRanking(Call& call) {
  const auto& problem = subjectProblem(call).id;
  const auto devices = call.rows("rankedDevices", {{"problem", problem}, {"count", 500}});
  Id device = call.queryId("device");
  if (device == 0 && !devices.empty()) device = devices[0]["id"];

  // The query puts other members' series first, fastest first, so the author's own series is listed only if no other
  // member has one.
  auto ranked = Json::array();
  auto unranked = Json::array();
  std::set<Id> listed;
  std::vector<Sample> javascript;
  for (const auto& row : call.rows("deviceSeries", {{"problem", problem}, {"device", device}, {"count", 2'000}})) {
    if (row["javascript"] > 0) javascript.push_back({row["javascript"], row["runners"]});
    if (listed.insert(row["answer"].get<Id>()).second) (row["runBy"] == "members" ? ranked : unranked).push_back(row);
  }
  return {{"devices", devices},
          {"device", device},
          {"ranked", ranked},
          {"unranked", unranked},
          {"javascript", weightedQuantile(javascript, 0.5)}};
}

}  // namespace pagecl::site

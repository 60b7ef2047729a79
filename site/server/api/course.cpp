#include "api/course.hpp"

#include <fmt/format.h>

#include <map>

#include "api/accounts.hpp"
#include "api/schedules.hpp"
#include "store/users.hpp"

namespace pagecl::site {
namespace {

constexpr Id everyone = 0;

/// For each member and each problem that they have answered: their best answer, its status and verdict, and their best
/// rank on any device.
std::map<Id, Json> progressOf(const Call& call, Id member) {
  std::map<Id, Json> progress;
  for (const auto& row : call.db.rows("progressAnswers", {{"author", member}})) {
    progress[row["authorId"]][row["problem"].get<std::string>()] = {
        {"answer", row["id"]}, {"status", row["status"]}, {"verdict", row["verdict"]}, {"rank", nullptr}};
  }
  for (const auto& [author, problem, rank] : call.db.tuples<Id, std::string, Id>("bestRanks", {{"author", member}})) {
    auto& ofMember = progress[author];
    // A rank would tell a member about the answers that are hidden from them.
    if (ofMember.contains(problem) && (call.isModerator() || !scheduleOf(call.db, problem)["hidden"])) {
      ofMember[problem]["rank"] = rank;
    }
  }
  return progress;
}

Json ownRow(std::map<Id, Json>& progress, Id member) {
  return progress[member].is_null() ? Json::object() : progress[member];
}

Json problemTitles(const Call& call) {
  auto titles = Json::array();
  for (const auto& problem : call.problems) titles.push_back({{"id", problem.id}, {"title", problem.content["title"]}});
  return titles;
}

/// The name comes in the query string, since a path could not hold the name "..".
Json queriedAccount(const Call& call) {
  const auto name = accountName(call.query);
  const auto account = findAccount(call.db, name);
  if (!account) throw Refusal(404, fmt::format("There is no member {}.", name));
  return *account;
}

}  // namespace

Json listProblems(Call& call) {
  std::map<std::string, Id> counts;
  for (const auto& [problem, count] : call.db.tuples<std::string, Id>("countAnswers", call.caller())) {
    counts[problem] = count;
  }
  auto own = call.user ? progressOf(call, call.userId())[call.userId()] : Json();
  auto items = Json::array();
  for (const auto& problem : call.problems) {
    items.push_back({{"id", problem.id},
                     {"title", problem.content["title"]},
                     {"summary", problem.content["summary"]},
                     {"fp64", problem.content["fp64"]},
                     {"answers", counts[problem.id]},
                     {"schedule", scheduleOf(call.db, problem.id)},
                     {"progress", own[problem.id]}});
  }
  return {{"items", items}};
}

Json getProblem(Call& call) {
  auto content = subjectProblem(call).content;
  content["schedule"] = scheduleOf(call.db, call.subject);
  return content;
}

Json getProblemFolder(Call& call) {
  call.requireModerator();
  return {{"answers", call.problem(call.subject).answers}};
}

Json getProgress(Call& call) {
  call.requireModerator();
  auto progress = progressOf(call, everyone);
  auto members = call.db.rows("progressMembers");
  for (auto& member : members) member["progress"] = ownRow(progress, member["id"]);
  return {{"problems", problemTitles(call)}, {"members", members}};
}

Json getMember(Call& call) {
  const auto account = queriedAccount(call);
  Json member{{"name", account["name"]}, {"role", account["role"]}, {"created", account["created"]}};
  if (account["id"] == call.userId() || call.isModerator()) {
    auto progress = progressOf(call, account["id"]);
    member["progress"] = ownRow(progress, account["id"]);
    member["problems"] = problemTitles(call);
  }
  return member;
}

Json listMemberAnswers(Call& call) { return call.page("answersOf", {{"author", queriedAccount(call)["id"]}}); }

}  // namespace pagecl::site

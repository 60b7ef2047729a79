#include "api/answers.hpp"

#include <fmt/format.h>

#include "api/moderation.hpp"

namespace pagecl::site {
namespace {

constexpr Id builtInAccount = 1;
constexpr Rate answerPosts{"answers", 60};

void shipAnswer(Connection& db, const std::string& problem, const std::string& folder, const Json& content) {
  Json answer{{"problem", problem}, {"author", builtInAccount}, {"shippedAs", folder}, {"status", "published"}};
  const auto earlier = db.rows("shippedAnswers", answer);
  for (auto stored : earlier) {
    stored.erase("id");
    stored.erase("revision");
    if (stored == content) return;
  }
  answer.update(content);
  answer["parent"] = earlier.empty() ? 0 : earlier[0]["id"].get<Id>();
  answer["revision"] = earlier.empty() ? 1 : earlier[0]["revision"].get<int>() + 1;
  db.execute("addAnswer", answer);
}

}  // namespace

Json visibleAnswer(const Call& call, Id id) {
  auto answer = call.db.row("findAnswer", {{"answer", id}});
  if (!answer ||
      !(answer->at("status") == "published" || answer->at("authorId") == call.userId() || call.isModerator())) {
    throw Refusal(404, fmt::format("There is no published answer {}.", id));
  }
  return *answer;
}

Json subjectAnswer(const Call& call) { return visibleAnswer(call, std::stoll(call.subject)); }

void shipAnswers(Connection& db, const Problems& problems) {
  Transaction transaction(db);
  for (const auto& problem : problems) {
    for (const auto& [folder, content] : problem.answers) shipAnswer(db, problem.id, folder, content);
  }
  transaction.commit();
}

Json listProblems(Call& call) {
  std::map<std::string, Id> counts;
  for (const auto& row : call.db.rows("countAnswers")) counts[row["problem"]] = row["answerCount"];
  auto items = Json::array();
  for (const auto& problem : call.problems) {
    items.push_back({{"id", problem.id},
                     {"title", problem.content["title"]},
                     {"summary", problem.content["summary"]},
                     {"fp64", problem.content["fp64"]},
                     {"answers", counts[problem.id]}});
  }
  return {{"items", items}};
}

Json getProblem(Call& call) { return call.problem(call.subject).content; }

Json listPublishedAnswers(Call& call) {
  return call.page("publishedAnswers", {{"problem", call.problem(call.subject).id}});
}

Json listOwnAnswers(Call& call) { return call.page("ownAnswers", {{"user", call.requireMember().id}}); }

Json listDerivedAnswers(Call& call) {
  return call.page("derivedAnswers", {{"answer", subjectAnswer(call)["id"]}, {"user", call.userId()}});
}

Json getAnswer(Call& call) {
  auto answer = subjectAnswer(call);
  if (answer["authorId"] != call.userId() && !call.isModerator()) answer["reason"] = "";
  answer.erase("authorId");
  return answer;
}

Json postAnswer(Call& call) {
  const auto& author = call.requireMember();
  auto answer = answerContent(call.body);
  answer.update({{"problem", call.problem(call.subject).id},
                 {"author", author.id},
                 {"shippedAs", ""},
                 {"parent", 0},
                 {"revision", 1}});
  if (call.body.has("parent")) {
    const auto parent = visibleAnswer(call, call.body.integer("parent", 1, INT64_MAX));
    if (parent["problem"] != answer["problem"]) throw Refusal(400, "The parent answers another problem.");
    answer["parent"] = parent["id"];
    if (parent["authorId"] == author.id) answer["revision"] = parent["revision"].get<int>() + 1;
  }

  Transaction transaction(call.db);
  call.spend(answerPosts, author.name);
  answer["status"] = readSettings(call.db)["publishAtOnce"] ? "published" : "pending";
  const Id id = call.db.insert("addAnswer", answer);
  transaction.commit();
  return {{"id", id}, {"status", answer["status"]}};
}

}  // namespace pagecl::site

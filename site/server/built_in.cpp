#include "built_in.hpp"

#include <algorithm>
#include <list>

#include "store/history.hpp"

namespace pagecl::site {
namespace {

constexpr Id builtInAccount = 1;

bool holdsFolder(const Problem& problem, const Json& stored) {
  return problem.answers.contains(stored["folder"].get<std::string>());
}

/// `unclaimed` holds the latest revision of each history that no folder has been matched with yet.
void syncFolder(Connection& db, const Problem& problem, const std::string& folder, std::list<Json>& unclaimed) {
  const auto& content = problem.answers.at(folder);
  auto found = std::ranges::find_if(
      unclaimed, [&](const Json& stored) { return stored["problem"] == problem.id && stored["folder"] == folder; });
  if (found == unclaimed.end()) {
    found = std::ranges::find_if(unclaimed, [&](const Json& stored) {
      return stored["problem"] == problem.id && !holdsFolder(problem, stored) && sameContent(stored, content);
    });
  }
  Json answer{{"problem", problem.id},
              {"author", builtInAccount},
              {"shippedAs", folder},
              {"status", "published"},
              {"parent", 0}};
  if (found != unclaimed.end()) {
    const Json stored = *found;
    unclaimed.erase(found);
    if (stored["folder"] != folder) db.execute("renameBuiltIn", {{"history", stored["history"]}, {"folder", folder}});
    setHistoryStatus(db, stored["history"], {"withdrawn"}, "published");
    if (sameContent(stored, content)) return;
    answer["parent"] = stored["id"];
  }
  answer.update(content);
  addAnswer(db, answer);
}

}  // namespace

void syncBuiltInAnswers(Connection& db, const Problems& problems) {
  Transaction transaction(db);
  auto unclaimed = db.rows("builtInAnswers", {{"author", builtInAccount}}).get<std::list<Json>>();
  for (const auto& problem : problems) {
    for (const auto& answer : problem.answers) syncFolder(db, problem, answer.first, unclaimed);
  }
  for (const auto& stored : unclaimed) setHistoryStatus(db, stored["history"], {"published"}, "withdrawn");
  transaction.commit();
}

}  // namespace pagecl::site

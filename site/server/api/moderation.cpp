#include "api/moderation.hpp"

#include <fmt/format.h>

#include "api/accounts.hpp"
#include "api/answers.hpp"
#include "store/series.hpp"

namespace pagecl::site {

Json readSettings(Connection& db) {
  Json settings = db.rows("settings")[0];
  for (auto& value : settings) value = value != 0;
  return settings;
}

Json listPendingAnswers(Call& call) {
  call.requireModerator();
  return call.page("pendingAnswers", Json::object());
}

Json reviewAnswer(Call& call) {
  call.requireModerator();
  const auto status = call.body.choice("status", {"published", "rejected"});
  const auto reason = call.body.prose("reason", {0, 2'000});
  if (status == "rejected" && reason.empty()) throw Refusal(400, "Give the author a reason for the rejection.");
  Transaction transaction(call.db);
  call.db.execute("reviewAnswer", {{"answer", subjectAnswer(call)["id"]}, {"status", status}, {"reason", reason}});
  transaction.commit();
  return getAnswer(call);
}

Json changeSettings(Call& call) {
  call.requireModerator();
  Transaction transaction(call.db);
  auto settings = readSettings(call.db);
  for (const auto& [name, value] : settings.items())
    value = static_cast<int>(call.body.has(name) ? call.body.flag(name) : value.get<bool>());
  call.db.execute("setSettings", settings);
  transaction.commit();
  return getSession(call);
}

Json listMembers(Call& call) {
  call.requireModerator();
  return call.page("listUsers", Json::object());
}

Json changeRole(Call& call) {
  const auto& moderator = call.requireModerator();
  const auto name = accountName(call.body);
  const auto role = call.body.choice("role", {"member", "moderator", "suspended"});
  Transaction transaction(call.db);
  const auto account = findAccount(call.db, name);
  if (!account || account->at("role") == "built-in") throw Refusal(404, fmt::format("There is no member {}.", name));
  const Id id = account->at("id");
  if (id == moderator.id) throw Refusal(409, "Only another moderator can change your role.");
  call.db.execute("setRole", {{"user", id}, {"role", role}});
  if (role == "suspended") {
    call.db.execute("dropSessionsOf", {{"user", id}});
    discountRunsOf(call.db, id);
  }
  transaction.commit();
  return Json::object();
}

}  // namespace pagecl::site

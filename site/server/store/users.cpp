#include "store/users.hpp"

#include "store/series.hpp"
#include "text.hpp"

namespace pagecl::site {

std::optional<Json> findAccount(Connection& db, const std::string& name) {
  return db.row("findUser", {{"folded", boost::to_lower_copy(name)}});
}

Id addAccount(Connection& db, const std::string& name, const std::string& passwordHash, std::string_view role) {
  return db.insert("addUser",
                   {{"name", name}, {"folded", boost::to_lower_copy(name)}, {"hash", passwordHash}, {"role", role}});
}

void replacePassword(Connection& db, Id user, const std::string& passwordHash) {
  db.execute("setPassword", {{"user", user}, {"hash", passwordHash}});
  db.execute("dropSessionsOf", {{"user", user}});
  db.execute("dropResetLink", {{"user", user}});
}

void setRole(Connection& db, const Json& account, std::string_view role) {
  const Id user = account["id"];
  const bool suspending = role == "suspended";
  db.execute("setRole", {{"user", user}, {"role", role}});
  if (suspending == (account["role"] == "suspended")) return;
  if (suspending) {
    db.execute("noteSuspension", {{"user", user}, {"role", account["role"]}});
    db.execute("dropSessionsOf", {{"user", user}});
  }
  setRunsCounted(db, user, !suspending);
}

void removeAccount(Connection& db, Id user) {
  const auto series = seriesOf(db, user);
  db.execute("dropUser", {{"user", user}});
  recountSeries(db, series);
}

}  // namespace pagecl::site

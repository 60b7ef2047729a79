#include "api/accounts.hpp"

#include <fmt/format.h>

#include "api/moderation.hpp"
#include "secrets.hpp"
#include "text.hpp"

namespace pagecl::site {
namespace {

// A whole class can share one address.
constexpr Rate signUps{"new accounts from one address", 300};
constexpr Rate signIns{"sign-ins from one address", 1000};
constexpr Rate guesses{"wrong passwords", 10};

/// Call it in a transaction.
void startSession(Call& call, Id user) {
  call.db.execute("dropOldSessions");
  call.db.execute("dropSession", {{"digest", digest(call.token)}});
  call.token = randomToken();
  call.db.execute("addSession",
                  {{"digest", digest(call.token)}, {"user", user}, {"expires", currentTime() + sessionSeconds}});
  call.user = sessionUser(call.db, call.token);
}

/// The attempt is counted before the slow hash, so that guesses sent side by side are counted too.
Json authenticate(Call& call, const std::string& name, const std::string& password) {
  const auto guesser = call.address + " " + boost::to_lower_copy(name);
  {
    Transaction transaction(call.db);
    call.spend(signIns, call.address);
    call.spend(guesses, guesser);
    transaction.commit();
  }
  const auto account = findAccount(call.db, name);
  if (!account || !passwordMatches(account->at("passwordHash"), password)) {
    throw Refusal(403, "The name or the password is wrong.");
  }
  Transaction transaction(call.db);
  call.forgive(guesses, guesser);
  transaction.commit();
  return *account;
}

}  // namespace

std::string accountName(const Fields& fields) {
  auto name = fields.line("name", {1, 40});
  if (boost::to_lower_copy(name).find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789._-") != std::string::npos) {
    throw Refusal(400, "A name may hold only the letters A to Z, digits, dots, hyphens and underscores.");
  }
  return name;
}

std::optional<Json> findAccount(Connection& db, const std::string& name) {
  return db.row("findUser", {{"folded", boost::to_lower_copy(name)}});
}

Id addAccount(Connection& db, const std::string& name, const std::string& passwordHash, std::string_view role) {
  if (findAccount(db, name)) throw Refusal(409, fmt::format("The name {} is taken.", name));
  return db.insert("addUser",
                   {{"name", name}, {"folded", boost::to_lower_copy(name)}, {"hash", passwordHash}, {"role", role}});
}

void replacePassword(Connection& db, Id user, const std::string& passwordHash) {
  db.execute("setPassword", {{"user", user}, {"hash", passwordHash}});
  db.execute("dropSessionsOf", {{"user", user}});
}

std::optional<User> sessionUser(Connection& db, const std::string& token) {
  if (token.empty()) return std::nullopt;
  const auto found = db.row("findSession", {{"digest", digest(token)}});
  if (!found) return std::nullopt;
  return User{found->at("id"), found->at("name"), found->at("role")};
}

std::string csrfToken(const std::string& sessionToken) { return digest("csrf " + sessionToken); }

Json getSession(Call& call) {
  Json session{{"user", nullptr}, {"csrf", ""}, {"runner", call.runnerOrigin}, {"settings", readSettings(call.db)}};
  if (call.user) {
    session["user"] = {{"name", call.user->name}, {"role", call.user->role}};
    session["csrf"] = csrfToken(call.token);
  }
  return session;
}

Json signUp(Call& call) {
  const auto name = accountName(call.body);
  const auto password = call.body.text("password", passwordLength);
  if (!readSettings(call.db)["registrationOpen"]) throw Refusal(403, "This site takes no new members at present.");
  {
    Transaction transaction(call.db);
    call.spend(signUps, call.address);
    transaction.commit();
  }
  const auto hash = hashPassword(password);
  Transaction transaction(call.db);
  startSession(call, addAccount(call.db, name, hash, "member"));
  transaction.commit();
  return getSession(call);
}

Json signIn(Call& call) {
  const auto account = authenticate(call, accountName(call.body), call.body.text("password", {1, passwordLength.most}));
  if (account["role"] == "suspended") throw Refusal(403, "A moderator has suspended this account.");
  Transaction transaction(call.db);
  startSession(call, account["id"]);
  transaction.commit();
  return getSession(call);
}

Json signOut(Call& call) {
  Transaction transaction(call.db);
  call.db.execute("dropSession", {{"digest", digest(call.token)}});
  transaction.commit();
  call.token.clear();
  call.user.reset();
  return getSession(call);
}

Json changePassword(Call& call) {
  const auto password = call.body.text("password", passwordLength);
  const auto current = call.body.text("current", {1, passwordLength.most});
  const Id user = authenticate(call, call.requireMember().name, current)["id"];
  const auto hash = hashPassword(password);
  Transaction transaction(call.db);
  replacePassword(call.db, user, hash);
  startSession(call, user);
  transaction.commit();
  return getSession(call);
}

}  // namespace pagecl::site

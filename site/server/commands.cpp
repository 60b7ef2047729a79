#include "commands.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <iostream>

#include "api/accounts.hpp"
#include "secrets.hpp"
#include "store/users.hpp"

namespace pagecl::site {
namespace {

std::string askPasswordHash(const std::string& name) {
  std::string password;
  if (isatty(STDIN_FILENO) != 0) {
    const char* typed = getpass(fmt::format("New password for {}: ", name).c_str());
    if (typed != nullptr) password = typed;
  } else {
    std::getline(std::cin, password);
    if (password.ends_with('\r')) password.pop_back();
  }
  return hashPassword(Fields(Json{{"password", password}}).text("password", passwordLength));
}

std::optional<Json> personNamed(Connection& db, const std::string& name) {
  auto account = findAccount(db, name);
  if (account && account->at("role") == "built-in") {
    throw std::runtime_error("Nobody can sign in to the built-in account.");
  }
  return account;
}

}  // namespace

void makeModerator(Connection& db, const std::string& typedName) {
  const auto name = accountName(Fields(Json{{"name", typedName}}));
  const auto known = personNamed(db, name);
  const auto hash = known ? "" : askPasswordHash(name);
  Transaction transaction(db);
  if (known) {
    setRole(db, *known, "moderator");
  } else {
    addAccount(db, name, hash, "moderator");
  }
  transaction.commit();
  fmt::print("The {} account {} is a moderator.\n", known ? "existing" : "new", name);
}

void resetPassword(Connection& db, const std::string& typedName) {
  const auto name = accountName(Fields(Json{{"name", typedName}}));
  const auto known = personNamed(db, name);
  if (!known) throw std::runtime_error(fmt::format("There is no account {}.", name));
  const auto hash = askPasswordHash(name);
  Transaction transaction(db);
  replacePassword(db, known->at("id"), hash);
  transaction.commit();
  fmt::print("{} has a new password, and is signed out everywhere.\n", name);
}

}  // namespace pagecl::site

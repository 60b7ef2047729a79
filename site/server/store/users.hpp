// Call the functions that change an account in a transaction.
#pragma once

#include "store/database.hpp"

namespace pagecl::site {

/// Names differ by more than case.
std::optional<Json> findAccount(Connection& db, const std::string& name);
Id addAccount(Connection& db, const std::string& name, const std::string& passwordHash, std::string_view role);
/// Also signs the account out everywhere, and ends its reset link.
void replacePassword(Connection& db, Id user, const std::string& passwordHash);
/// Suspension deletes nothing but sessions, so any other role undoes it. `account` is from `findAccount`.
void setRole(Connection& db, const Json& account, std::string_view role);
/// Deletes the account with its answers, comments and runs. Other members' forks of its answers stay.
void removeAccount(Connection& db, Id user);

}  // namespace pagecl::site

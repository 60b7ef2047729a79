#pragma once

#include "api/call.hpp"

namespace pagecl::site {

constexpr int sessionSeconds = 30 * 24 * 60 * 60;
constexpr Length passwordLength{8, 256};

/// The field `name`, if it is a valid name for an account.
std::string accountName(const Fields& fields);
/// Names differ by more than case.
std::optional<Json> findAccount(Connection& db, const std::string& name);
Id addAccount(Connection& db, const std::string& name, const std::string& passwordHash, std::string_view role);
/// Also signs the account out everywhere.
void replacePassword(Connection& db, Id user, const std::string& passwordHash);

std::optional<User> sessionUser(Connection& db, const std::string& token);
/// What a page must send back to prove that it could read the session.
std::string csrfToken(const std::string& sessionToken);

Json getSession(Call& call);
Json signUp(Call& call);
Json signIn(Call& call);
Json signOut(Call& call);
Json changePassword(Call& call);

}  // namespace pagecl::site

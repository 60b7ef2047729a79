#pragma once

#include "api/call.hpp"

namespace pagecl::site {

constexpr int daySeconds = 24 * 60 * 60;
constexpr int sessionSeconds = 30 * daySeconds;
constexpr int knownBrowserSeconds = 365 * daySeconds;
constexpr Length passwordLength{8, 256};

/// The field `name`, if it is a valid name for an account.
std::string accountName(const Fields& fields);

std::optional<User> sessionUser(Connection& db, const std::string& token);
/// What a page must send back to prove that it could read the session.
std::string csrfToken(const std::string& sessionToken);

Json getSession(Call& call);
Json signUp(Call& call);
Json signIn(Call& call);
Json signOut(Call& call);
Json changePassword(Call& call);
Json inspectResetLink(Call& call);
Json useResetLink(Call& call);
Json deleteAccount(Call& call);

}  // namespace pagecl::site

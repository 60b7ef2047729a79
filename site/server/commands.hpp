// What the site's owner does from a terminal. Passwords come from standard input, never from the command line.
#pragma once

#include <string>

#include "store/database.hpp"

namespace pagecl::site {

/// Makes an account a moderator, and creates it first if there is none.
void makeModerator(Connection& db, const std::string& typedName);
void resetPassword(Connection& db, const std::string& typedName);

}  // namespace pagecl::site

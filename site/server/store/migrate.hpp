#pragma once

#include "store/database.hpp"

namespace pagecl::site {

/// Applies the files of site/migrations that the database has not had. Servers that start together take turns.
void migrate(Connection& db);

}  // namespace pagecl::site

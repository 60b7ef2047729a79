#pragma once

#include "store/database.hpp"

namespace pagecl::site {

/// What moderators have chosen, as an object of booleans.
inline Json readSettings(Connection& db) {
  Json settings = db.rows("settings")[0];
  for (auto& value : settings) value = value != 0;
  return settings;
}

}  // namespace pagecl::site

#pragma once

#include <string>

namespace pagecl::site {

enum class Dialect { sqlite, mysql };

struct DatabaseLocation {
  Dialect dialect;
  /// In SOCI's notation.
  std::string connection;
};

/// Reads `sqlite:PATH` or `mysql://USER[:PASSWORD]@HOST[:PORT]/NAME[?socket=PATH][&ssl-ca=PATH][&cleartext=yes]`.
DatabaseLocation parseDatabaseUrl(const std::string& url);

}  // namespace pagecl::site

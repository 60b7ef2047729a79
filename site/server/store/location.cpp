#include "store/location.hpp"

#include <fmt/format.h>
#include <httplib.h>

#include <filesystem>
#include <regex>
#include <stdexcept>

#include "text.hpp"

namespace pagecl::site {
namespace {

DatabaseLocation sqliteLocation(std::string_view path) {
  if (path.empty() || path == ":memory:" || path.find('"') != std::string_view::npos) {
    throw std::runtime_error("sqlite: must be followed by the path of a file, with no double quote in it.");
  }
  const auto file = std::filesystem::absolute(path);
  std::filesystem::create_directories(file.parent_path());
  return {Dialect::sqlite, fmt::format("timeout=30 db=\"{}\"", file.string())};
}

std::string mysqlSetting(std::string_view name, const std::string& encoded) {
  if (encoded.empty()) return "";
  const auto value = httplib::detail::decode_url(encoded, false);
  return fmt::format(" {}='{}'", name, replaced(replaced(value, "\\", "\\\\"), "'", "\\'"));
}

std::string mysqlOption(std::string_view option) {
  const auto equals = option.find('=');
  const auto name = option.substr(0, equals);
  if (equals == std::string_view::npos || (name != "socket" && name != "ssl-ca")) {
    throw std::runtime_error(
        fmt::format("The database URL has the option \"{}\". The options are socket=PATH and ssl-ca=PATH.", name));
  }
  return mysqlSetting(name == "socket" ? "unix_socket" : "sslca", std::string(option.substr(equals + 1)));
}

}  // namespace

DatabaseLocation parseDatabaseUrl(const std::string& url) {
  constexpr std::string_view sqlite = "sqlite:";
  if (url.starts_with(sqlite)) return sqliteLocation(std::string_view(url).substr(sqlite.size()));

  const std::regex mysql(
      R"((?:mysql|mariadb)://(?:([^:@/]*)(?::(.*))?@)?(?:\[([^\]]+)\]|([^:@/?]*))(?::(\d{1,5}))?/([^/?]+)(?:\?(.+))?)");
  std::smatch parts;
  if (!std::regex_match(url, parts, mysql)) {
    throw std::runtime_error("The database URL must be sqlite:PATH or mysql://USER:PASSWORD@HOST:PORT/NAME.");
  }
  auto connection = "charset=utf8mb4 connect_timeout=10" + mysqlSetting("user", parts[1]) +
                    mysqlSetting("password", parts[2]) + mysqlSetting("host", parts[3].str() + parts[4].str()) +
                    mysqlSetting("port", parts[5]) + mysqlSetting("db", parts[6]);
  if (const std::string options = parts[7]; !options.empty()) {
    for (const auto option : split(options, "&")) connection += mysqlOption(option);
  }
  return {Dialect::mysql, connection};
}

}  // namespace pagecl::site

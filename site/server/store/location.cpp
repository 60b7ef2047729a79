#include "store/location.hpp"

#include <fmt/format.h>

#include <boost/url.hpp>
#include <filesystem>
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

std::string mysqlSetting(std::string_view name, const std::string& value) {
  if (value.empty()) return "";
  return fmt::format(" {}='{}'", name,
                     boost::replace_all_copy(boost::replace_all_copy(value, "\\", "\\\\"), "'", "\\'"));
}

std::string mysqlOption(const std::string& name, const std::string& value) {
  if (name != "socket" && name != "ssl-ca") {
    throw std::runtime_error(
        fmt::format("The database URL has the option \"{}\". The options are socket=PATH and ssl-ca=PATH.", name));
  }
  return mysqlSetting(name == "socket" ? "unix_socket" : "sslca", value);
}

/// Leaves letters, digits, the escapes that are there already, and `kept`.
std::string encodeExcept(std::string_view text, std::string_view kept) {
  std::string encoded;
  for (const char c : text) {
    const bool plain = boost::urls::unreserved_chars(c) || c == '%' || kept.find(c) != std::string_view::npos;
    encoded += plain ? std::string(1, c) : fmt::format("%{:02X}", static_cast<unsigned char>(c));
  }
  return encoded;
}

/// People paste a password or a socket's path as it is. The password ends at the last `@` ahead of the options.
std::string withStrayCharactersEncoded(std::string_view url) {
  constexpr std::string_view structure = ":/@?&=[]";
  const std::size_t start = url.find(':', url.find("//")) + 1;
  const std::size_t end = url.rfind('@', std::min(url.find("?socket="), url.find("?ssl-ca=")));
  if (start == 0 || end == std::string_view::npos || end < start) return encodeExcept(url, structure);
  return encodeExcept(url.substr(0, start), structure) + encodeExcept(url.substr(start, end - start), "") +
         encodeExcept(url.substr(end), structure);
}

}  // namespace

DatabaseLocation parseDatabaseUrl(const std::string& url) {
  constexpr std::string_view sqlite = "sqlite:";
  if (url.starts_with(sqlite)) return sqliteLocation(std::string_view(url).substr(sqlite.size()));

  const std::string encoded = withStrayCharactersEncoded(url);
  const auto parts = boost::urls::parse_absolute_uri(encoded);
  if (!parts || (parts->scheme() != "mysql" && parts->scheme() != "mariadb") || parts->segments().size() != 1) {
    throw std::runtime_error(
        "The database URL must be sqlite:PATH or mysql://USER:PASSWORD@HOST:PORT/NAME. Write a % in it as %25.");
  }
  auto connection = "charset=utf8mb4 connect_timeout=10" + mysqlSetting("user", parts->user()) +
                    mysqlSetting("password", parts->password()) + mysqlSetting("host", parts->host_address()) +
                    mysqlSetting("port", std::string(parts->port())) + mysqlSetting("db", parts->segments().front());
  for (const auto& option : parts->encoded_params()) {
    connection += mysqlOption(option.key.decode(), option.value.decode());
  }
  return {Dialect::mysql, connection};
}

}  // namespace pagecl::site

#include "store/location.hpp"

#include <fmt/format.h>

#include <boost/url.hpp>
#include <filesystem>
#include <map>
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

/// SOCI has no setting that demands TLS or checks the server's name. MariaDB's connector takes further options in place
/// of a host, and with this one it hangs up before it logs in, unless the certificate is the CA's and names the host.
std::string verifiedHost(const std::string& host) { return "ssl-verify-server-cert=1;host=" + host; }

std::string mysqlConnection(const boost::urls::url_view& url) {
  auto host = url.host_address();
  if (host.find_first_of(";={}") != std::string::npos) {
    throw std::runtime_error("The host in the database URL is not a name or an address.");
  }
  std::map<std::string, std::string> options;
  for (const auto& option : url.encoded_params()) {
    const auto name = option.key.decode();
    if (name != "socket" && name != "ssl-ca" && name != "cleartext") {
      throw std::runtime_error(fmt::format(
          "The database URL has the option \"{}\". The options are socket=PATH, ssl-ca=PATH and cleartext=yes.", name));
    }
    if (!options.emplace(name, option.value.decode()).second) {
      throw std::runtime_error(fmt::format("The database URL has the option \"{}\" twice.", name));
    }
  }
  // A slip in typing this option must not turn TLS off.
  if (options.contains("ssl-ca") || boost::contains(url.encoded_target().decode(), "ssl-ca=")) {
    if (options["ssl-ca"].empty()) {
      throw std::runtime_error("The database URL must give ssl-ca a path, after the ? or after an &.");
    }
    host = verifiedHost(host.empty() ? "localhost" : host);
  } else if (!host.empty() && !isThisComputer(boost::to_lower_copy(url.host())) && options["cleartext"] != "yes") {
    throw std::runtime_error(
        "The database is on another computer, so its data would cross the network in clear. End its URL with "
        "?ssl-ca=PATH to use TLS, or with ?cleartext=yes if nobody else can listen on that network.");
  }
  return "charset=utf8mb4 connect_timeout=10" + mysqlSetting("user", url.user()) +
         mysqlSetting("password", url.password()) + mysqlSetting("host", host) +
         mysqlSetting("port", std::string(url.port())) + mysqlSetting("db", url.segments().front()) +
         mysqlSetting("unix_socket", options["socket"]) + mysqlSetting("sslca", options["ssl-ca"]);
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
  return {Dialect::mysql, mysqlConnection(*parts)};
}

}  // namespace pagecl::site

#include "settings/origin.hpp"

#include <boost/algorithm/string.hpp>
#include <boost/url/authority_view.hpp>
#include <stdexcept>

namespace pagecl::settings {

std::string normaliseOrigin(std::string_view address) {
  constexpr std::size_t maxHostLength = 254;
  const auto refusal = [address](const std::string& why) {
    return std::invalid_argument('"' + std::string(address.substr(0, 300)) + "\" " + why);
  };
  const std::string text = boost::to_lower_copy(boost::trim_copy(std::string(address)));
  const std::size_t schemeEnd = text.find("://");
  if (schemeEnd == std::string::npos) {
    const std::string site = text.substr(0, std::min(text.find('/'), maxHostLength));
    throw refusal("needs a scheme. Write https://" + (site.empty() ? "example.com" : site) + ", or http:// if so.");
  }
  const std::string scheme = text.substr(0, schemeEnd);
  if (scheme != "http" && scheme != "https") throw refusal("is not an http:// or https:// address.");

  // The path is left unparsed, since an address bar shows ones with spaces and other characters that no URL may hold.
  const std::size_t start = schemeEnd + 3;
  const std::string site = text.substr(start, text.find_first_of("/\\?#", start) - start);
  if (!boost::all(site, boost::is_print()))
    throw refusal("must be written in its xn-- form, which location.origin shows.");
  // Boost 1.81 refuses a name that starts like an IPv4 address, such as 10.0.0.1.example, unless its dots are hidden.
  const std::string dotless = boost::replace_all_copy(site, ".", "-");
  const auto authority = boost::urls::parse_authority(dotless);
  if (authority ? authority->has_port() && authority->port_number() == 0 && authority->port() != "0"
                : boost::contains(site, ":")) {
    throw refusal("needs a port from 0 to 65535 after the colon.");
  }
  const std::string host =
      site.substr(0, authority && !authority->has_userinfo() ? authority->encoded_host().size() : 0);
  if (host.empty() || host.size() > maxHostLength || host[0] == '.' ||
      host.find_first_of("!$%&'()*+,;=~") != host.npos) {
    throw refusal("does not name one host. Leave out wildcards, spaces and user names.");
  }
  const bool usualPort = !authority->has_port() || authority->port_number() == (scheme == "http" ? 80 : 443);
  return scheme + "://" + host + (usualPort ? "" : ':' + std::to_string(authority->port_number()));
}

}  // namespace pagecl::settings

#include "http/origins.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/url.hpp>
#include <stdexcept>

#include "text.hpp"

namespace pagecl::site {
namespace {

/// As a browser writes it: lower case, with no default port and no final slash.
std::string canonicalOrigin(const std::string& typed) {
  const auto text = boost::trim_copy(typed);
  const auto parsed = boost::urls::parse_absolute_uri(text);
  auto url = parsed ? boost::urls::url(*parsed) : boost::urls::url();
  url.normalize();
  const auto* usualPort = url.scheme() == "https" ? "443" : "80";
  if ((url.scheme() != "http" && url.scheme() != "https") || url.host().empty() || url.has_userinfo() ||
      url.has_query() || !url.segments().empty()) {
    throw std::runtime_error(
        fmt::format("\"{}\" is not an origin. Give a scheme and a host, with no path: https://example.org", typed));
  }
  if (url.port().empty() || url.port() == usualPort) url.remove_port();
  return std::string(url.encoded_origin());
}

std::string hostName(const std::string& origin) {
  const auto url = boost::urls::parse_uri(origin);
  return url ? boost::to_lower_copy(url->host()) : "";
}

}  // namespace

Origins::Origins(const std::string& site, const std::string& runner, int port) {
  if (site.empty() != runner.empty()) throw std::runtime_error("Give both --origin and --runner-origin, or neither.");
  const auto local = [port](std::string_view host) { return canonicalOrigin(fmt::format("http://{}:{}", host, port)); };
  site_ = site.empty() ? std::vector{local("localhost"), local("127.0.0.1")} : std::vector{canonicalOrigin(site)};
  runner_ = runner.empty() ? local("runner.localhost") : canonicalOrigin(runner);
  if (hostName(site_.front()) == hostName(runner_)) {
    throw std::runtime_error("--runner-origin needs a host name of its own: another port would share the cookies.");
  }
  if (!secure() && !isThisComputer(hostName(site_.front()))) {
    throw std::runtime_error(
        "--origin must be https: over plain http, passwords and sessions cross the network in clear.");
  }
  if (secure() && !runner_.starts_with("https:")) {
    throw std::runtime_error("--runner-origin must be https when --origin is: browsers block a mixed frame.");
  }
}

bool Origins::isSite(const std::string& origin) const { return std::ranges::find(site_, origin) != site_.end(); }

bool Origins::isRunnerHost(const std::string& hostHeader) const {
  return hostName("http://" + hostHeader) == hostName(runner_);
}

}  // namespace pagecl::site

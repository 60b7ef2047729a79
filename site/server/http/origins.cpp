#include "http/origins.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <regex>
#include <stdexcept>

#include "text.hpp"

namespace pagecl::site {
namespace {

/// As a browser writes it: lower case, with no default port and no final slash.
std::string canonicalOrigin(const std::string& typed) {
  const std::regex shape(R"((https?)://([a-z0-9.-]+|\[[0-9a-f:]+\])(?::(\d{1,5}))?/?)");
  const auto text = lowercase(trimmed(typed));
  std::smatch parts;
  if (!std::regex_match(text, parts, shape)) {
    throw std::runtime_error(
        fmt::format("\"{}\" is not an origin. Give a scheme and a host, with no path: https://example.org", typed));
  }
  const bool usualPort = !parts[3].matched || parts[3] == (parts[1] == "https" ? "443" : "80");
  return parts[1].str() + "://" + parts[2].str() + (usualPort ? "" : ":" + parts[3].str());
}

/// From an origin or a Host header.
std::string hostName(std::string_view text) {
  if (const auto scheme = text.find("://"); scheme != std::string_view::npos) text.remove_prefix(scheme + 3);
  return lowercase(text.substr(0, text.starts_with('[') ? text.find(']') + 1 : text.find(':')));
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
  if (secure() && !runner_.starts_with("https:")) {
    throw std::runtime_error("--runner-origin must be https when --origin is: browsers block a mixed frame.");
  }
}

bool Origins::isSite(const std::string& origin) const { return std::ranges::find(site_, origin) != site_.end(); }

bool Origins::isRunnerHost(const std::string& hostHeader) const { return hostName(hostHeader) == hostName(runner_); }

}  // namespace pagecl::site

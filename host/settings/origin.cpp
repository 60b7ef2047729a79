#include "settings/origin.hpp"

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <stdexcept>

namespace pagecl::settings {
namespace {

constexpr std::size_t maxHostLength = 254;

bool consistsOf(std::string_view text, std::string_view characters) {
  return !text.empty() && text.find_first_not_of(characters) == std::string_view::npos;
}

bool isHost(std::string_view host) {
  if (host.size() > maxHostLength) return false;
  if (host.starts_with('[') && host.ends_with(']')) {
    return consistsOf(host.substr(1, host.size() - 2), "0123456789abcdef:");
  }
  return consistsOf(host, "abcdefghijklmnopqrstuvwxyz0123456789.-_") && !host.starts_with('.');
}

std::string trimmedLowerCase(std::string_view text) {
  constexpr std::string_view space = " \t\r\n";
  text.remove_prefix(std::min(text.find_first_not_of(space), text.size()));
  std::string lower(text.substr(0, text.find_last_not_of(space) + 1));
  for (char& letter : lower) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  }
  return lower;
}

}  // namespace

std::string normaliseOrigin(std::string_view address) {
  const auto refusal = [address](const std::string& why) {
    return std::invalid_argument('"' + std::string(address.substr(0, 300)) + "\" " + why);
  };
  const std::string text = trimmedLowerCase(address);
  const std::size_t schemeEnd = text.find("://");
  if (schemeEnd == std::string::npos) {
    const std::string site = text.substr(0, std::min(text.find('/'), maxHostLength));
    throw refusal("needs a scheme. Write https://" + (site.empty() ? "example.com" : site) + ", or http:// if so.");
  }
  const std::string scheme = text.substr(0, schemeEnd);
  if (scheme != "http" && scheme != "https") throw refusal("is not an http:// or https:// address.");

  std::string_view host = std::string_view(text).substr(schemeEnd + 3);
  host = host.substr(0, host.find_first_of("/\\?#"));
  std::string port;
  if (const std::size_t colon = host.rfind(':'); colon != std::string_view::npos && !host.ends_with(']')) {
    const std::string_view digits = host.substr(colon + 1);
    std::uint16_t number = 0;
    const auto [end, error] = std::from_chars(digits.begin(), digits.end(), number);
    if (error != std::errc() || end != digits.end()) throw refusal("needs a port from 0 to 65535 after the colon.");
    if (number != (scheme == "http" ? 80 : 443)) port = ':' + std::to_string(number);
    host = host.substr(0, colon);
  }
  if (std::any_of(host.begin(), host.end(), [](unsigned char letter) { return letter > 127; })) {
    throw refusal("must be written in its xn-- form, which location.origin shows.");
  }
  if (!isHost(host)) throw refusal("does not name one host. Leave out wildcards, spaces and user names.");
  return scheme + "://" + std::string(host) + port;
}

}  // namespace pagecl::settings

#include "settings/machine.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "settings/document.hpp"
#include "settings/fields.hpp"
#include "settings/settings.hpp"

namespace pagecl::settings {

using nlohmann::json;

const MachineGrant* Machine::grantOf(std::string_view origin, std::string_view top) const {
  const auto grant = std::find_if(sites.begin(), sites.end(),
                                  [&](const MachineGrant& site) { return site.origin == origin && site.top == top; });
  return grant == sites.end() ? nullptr : &*grant;
}

bool isMachineName(std::string_view name) {
  constexpr std::string_view allowed = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._-";
  return !name.empty() && name.size() <= 64 && name.find_first_not_of(allowed) == name.npos &&
         name.find_first_of("._-") != 0;
}

void respellMachine(json& entry) {
  respellKeys(entry, {"name", "command", "idleSeconds", "timeoutSeconds", "sites"});
  if (!entry.contains("sites")) return;
  for (json& site : entry["sites"]) respellKeys(site, {"origin", "top", "default"});
}

MachineGrant parseMachineGrant(const json& entry) {
  const auto [origin, top] = parseOrigins(entry);
  const json* isDefault = optionalField(entry, "default", json::value_t::boolean, "true or false");
  return {origin, top, isDefault != nullptr && *isDefault == true};
}

Machine parseMachine(const json& entry) {
  Machine machine;
  const std::string nameRule =
      "up to 64 letters, digits, dots, hyphens and underscores, starting with a letter or digit";
  const json* name = optionalField(entry, "name", json::value_t::string, nameRule);
  if (name == nullptr || !isMachineName(name->get<std::string>())) mustBe("name", nameRule);
  machine.name = name->get<std::string>();

  const std::string commandRule = R"(a list of words, such as ["ssh", "-T", "HOST", "pagecl", "serve", "--stdio"])";
  const json* command = optionalField(entry, "command", json::value_t::array, commandRule);
  if (command == nullptr || command->empty()) mustBe("command", commandRule);
  for (const json& word : *command) {
    if (!word.is_string()) mustBe("command", commandRule);
    machine.command.push_back(word.get<std::string>());
  }

  readWholeNumber(entry, "idleSeconds", 1, 1'000'000'000, machine.idleSeconds);
  // Signs of life come once a second.
  readWholeNumber(entry, "timeoutSeconds", 3, 1'000'000'000, machine.timeoutSeconds);
  if (const json* sites = optionalField(entry, "sites", json::value_t::array, "a list")) {
    for (const json& site : *sites) {
      // Whoever writes "access": "deny" here, as in the list of sites, must not get a grant.
      if (site.contains("access"))
        throw std::invalid_argument(R"(a site has no "access" here: being listed allows it.)");
      machine.sites.push_back(parseMachineGrant(site));
    }
  }
  return machine;
}

json toJson(const Machine& machine) {
  json entry{{"name", machine.name}, {"command", machine.command}, {"sites", json::array()}};
  // A value that equals the default is left out of the file, so that a later release can change the default.
  const Machine defaults;
  if (machine.idleSeconds != defaults.idleSeconds) entry["idleSeconds"] = machine.idleSeconds;
  if (machine.timeoutSeconds != defaults.timeoutSeconds) entry["timeoutSeconds"] = machine.timeoutSeconds;
  for (const MachineGrant& site : machine.sites) {
    entry["sites"].push_back({{"origin", site.origin}, {"top", site.top}, {"default", site.isDefault}});
  }
  return entry;
}

}  // namespace pagecl::settings

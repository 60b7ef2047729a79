#include "settings/settings.hpp"

#include <algorithm>
#include <array>
#include <filesystem>
#include <nlohmann/json.hpp>
#include <optional>
#include <span>
#include <stdexcept>

#include "settings/document.hpp"
#include "settings/fields.hpp"
#include "settings/origin.hpp"

namespace pagecl::settings {
namespace {

using nlohmann::json;

// In the order of their enumerations.
constexpr std::array<std::string_view, 4> accessNames{"ask", "allow", "deny", "off"};
constexpr std::array<std::string_view, 2> laneNames{"auto", "port"};
constexpr std::array<std::string_view, 2> injectNames{"everywhere", "allowed"};
constexpr std::array<std::string_view, 3> modeNames{"required", "best-effort", "off"};

struct LimitField {
  const char* name;
  std::uint64_t Limits::*member;
  std::uint64_t most;
};

constexpr std::uint64_t mostBytes = 1ULL << 50;
constexpr std::uint64_t mostCount = 1ULL << 32;
constexpr std::uint64_t mostSeconds = 1'000'000'000;
constexpr std::array<LimitField, 8> limitFields{{
    {"memoryBytes", &Limits::memoryBytes, mostBytes},
    {"objects", &Limits::objects, mostCount},
    {"sourceBytes", &Limits::sourceBytes, mostBytes},
    {"queuedCommands", &Limits::queuedCommands, mostCount},
    {"sessionsPerOrigin", &Limits::sessionsPerOrigin, 65536},
    {"blockingSeconds", &Limits::blockingSeconds, mostSeconds},
    {"waitSeconds", &Limits::waitSeconds, mostSeconds},
    {"cacheBytes", &Limits::cacheBytes, mostBytes},
}};

std::vector<std::string_view> limitNames() {
  std::vector<std::string_view> names(limitFields.size());
  std::transform(limitFields.begin(), limitFields.end(), names.begin(), [](const auto& field) { return field.name; });
  return names;
}

template <typename Choice>
Choice choiceField(const json& object, const char* name, std::span<const std::string_view> names,
                   std::optional<Choice> otherwise) {
  const auto field = object.find(name);
  if (field == object.end() && otherwise) return *otherwise;
  const std::string typed = field != object.end() && field->is_string() ? field->get<std::string>() : "";
  std::string choices;
  for (std::size_t index = 0; index < names.size(); ++index) {
    if (isSameName(typed, names[index])) return static_cast<Choice>(index);
    choices.append(index > 0 ? ", \"" : "\"").append(names[index]).append("\"");
  }
  mustBe(name, "one of " + choices);
}

bool booleanField(const json& object, const char* name, bool otherwise) {
  const json* field = optionalField(object, name, json::value_t::boolean, "true or false");
  return field == nullptr ? otherwise : field->get<bool>();
}

std::vector<std::string> pathsField(const json& object, const char* name) {
  const std::string what = "a list of absolute paths";
  std::vector<std::string> paths;
  if (const json* list = optionalField(object, name, json::value_t::array, what)) {
    for (const json& path : *list) {
      if (!path.is_string() || !std::filesystem::path(path.get<std::string>()).is_absolute()) mustBe(name, what);
      paths.push_back(path.get<std::string>());
    }
  }
  return paths;
}

/// Reads each entry of the list `name`. An error says which entry is at fault, as in "in site number 2".
void forEachEntry(const json& document, const char* name, const std::string& noun, const auto& read) {
  const json* list = optionalField(document, name, json::value_t::array, "a list");
  for (std::size_t index = 0; list != nullptr && index < list->size(); ++index) {
    try {
      read((*list)[index]);
    } catch (const std::invalid_argument& fault) {
      throw std::invalid_argument("in " + noun + " number " + std::to_string(index + 1) + ", " + fault.what());
    }
  }
}

void addMachine(Settings& settings, Machine machine) {
  if (settings.findMachine(machine.name) != nullptr) {
    throw std::invalid_argument("the name \"" + machine.name + "\" is given twice. Keep one.");
  }
  for (const MachineGrant& site : machine.sites) {
    if (!site.isDefault || settings.defaultMachine(site.origin, site.top) == nullptr) continue;
    throw std::invalid_argument(site.origin + " gets a second default machine. Keep one.");
  }
  settings.machines.push_back(std::move(machine));
}

}  // namespace

Access Settings::decide(std::string_view origin, std::string_view top) const {
  const auto recorded = [this](std::string_view inner, std::string_view outer) {
    const auto site = std::find_if(sites.begin(), sites.end(),
                                   [&](const Site& entry) { return entry.origin == inner && entry.top == outer; });
    return site == sites.end() ? Access::ask : site->access;
  };
  const std::array found{recorded(origin, top), recorded(origin, origin), recorded(top, top)};
  const auto any = [&found](Access access) { return std::find(found.begin(), found.end(), access) != found.end(); };
  if (any(Access::off)) return Access::deny;
  if (found[0] == Access::allow) return Access::allow;
  return any(Access::deny) ? Access::deny : Access::ask;
}

void Settings::set(const Site& site) {
  std::erase_if(sites, [&site](const Site& entry) { return entry.origin == site.origin && entry.top == site.top; });
  if (site.access != Access::ask) sites.push_back(site);
  if (site.access == Access::allow) return;
  for (const Machine& machine : machines) setMachineGrant(machine.name, {site.origin, site.top}, false);
}

void Settings::setAccess(const std::string& origin, const std::string& top, Access access) {
  const bool isolate = std::any_of(sites.begin(), sites.end(), [&](const Site& entry) {
    return entry.origin == origin && entry.top == top && entry.isolate;
  });
  set({origin, top, access, isolate});
}

const Machine* Settings::findMachine(std::string_view name) const {
  const auto found = std::find_if(machines.begin(), machines.end(), [&](const Machine& it) { return it.name == name; });
  return found == machines.end() ? nullptr : &*found;
}

const Machine* Settings::defaultMachine(std::string_view origin, std::string_view top) const {
  for (const Machine& machine : machines) {
    const MachineGrant* grant = machine.grantOf(origin, top);
    if (grant != nullptr && grant->isDefault) return &machine;
  }
  return nullptr;
}

const Machine& Settings::requireMachine(std::string_view name) const {
  if (const Machine* machine = findMachine(name)) return *machine;
  throw std::invalid_argument("there is no machine \"" + std::string(name.substr(0, 100)) +
                              "\". `pagecl machine list` shows those that there are.");
}

void Settings::setMachineGrant(std::string_view name, const MachineGrant& grant, bool allowed) {
  const Machine& chosen = requireMachine(name);
  const auto isSameSite = [&](const MachineGrant& site) {
    return site.origin == grant.origin && site.top == grant.top;
  };
  for (Machine& machine : machines) {
    for (MachineGrant& site : machine.sites) {
      if (allowed && grant.isDefault && isSameSite(site)) site.isDefault = false;
    }
    if (&machine != &chosen) continue;
    std::erase_if(machine.sites, isSameSite);
    if (allowed) machine.sites.push_back(grant);
  }
}

std::pair<std::string, std::string> parseOrigins(const json& entry) {
  const std::string what = "an address such as https://example.com";
  const json* origin = optionalField(entry, "origin", json::value_t::string, what);
  if (origin == nullptr) mustBe("origin", what);
  const json* top = optionalField(entry, "top", json::value_t::string, what);
  return {normaliseOrigin(origin->get<std::string>()),
          normaliseOrigin((top != nullptr ? top : origin)->get<std::string>())};
}

Site parseSite(const json& entry) {
  const auto [origin, top] = parseOrigins(entry);
  return {origin, top, choiceField<Access>(entry, "access", accessNames, std::nullopt),
          booleanField(entry, "isolate", false)};
}

void applyOptions(Settings& settings, const json& options) {
  settings.lane = choiceField<Lane>(options, "lane", laneNames, settings.lane);
  settings.inject = choiceField<Inject>(options, "inject", injectNames, settings.inject);
  settings.cpuAsGpu = booleanField(options, "cpuAsGpu", settings.cpuAsGpu);
  settings.unsafeBarriers = booleanField(options, "unsafeBarriers", settings.unsafeBarriers);
  const json* limits = optionalField(options, "limits", json::value_t::object, "an object");
  if (limits == nullptr) return;
  for (const auto& [name, member, most] : limitFields) readWholeNumber(*limits, name, 1, most, settings.limits.*member);
}

void applyOption(Settings& settings, std::string_view name, std::string_view value) {
  json options{{name, json::accept(value) ? json::parse(value) : json(value)}};
  std::vector<std::string_view> names = limitNames();
  names.insert(names.end(), {"lane", "inject", "cpuAsGpu", "unsafeBarriers"});
  respellKeys(options, names, OtherKeys::refuse);
  // `applyOptions` looks for a limit under "limits" and for any other option at the top, so the value is put in both.
  options["limits"] = json(options);
  applyOptions(settings, options);
}

void respellSettings(json& document) {
  respellKeys(document, {"version", "sites", "lane", "inject", "cpuAsGpu", "unsafeBarriers", "limits", "confinement",
                         "machines"});
  if (document.contains("limits")) respellKeys(document["limits"], limitNames());
  if (document.contains("confinement")) respellKeys(document["confinement"], {"mode", "read", "write"});
  if (document.contains("machines")) {
    for (json& machine : document["machines"]) respellMachine(machine);
  }
  if (!document.contains("sites")) return;
  for (json& site : document["sites"]) respellKeys(site, {"origin", "top", "access", "isolate"});
}

Settings parseSettings(const json& document) {
  Settings settings;
  applyOptions(settings, document);
  forEachEntry(document, "sites", "site", [&](const json& entry) { settings.set(parseSite(entry)); });
  if (const json* confinement = optionalField(document, "confinement", json::value_t::object, "an object")) {
    settings.confinement = {choiceField<ConfinementMode>(*confinement, "mode", modeNames, ConfinementMode::required),
                            pathsField(*confinement, "read"), pathsField(*confinement, "write")};
  }
  forEachEntry(document, "machines", "machine", [&](const json& entry) { addMachine(settings, parseMachine(entry)); });
  return settings;
}

bool raiseLimits(Limits& limits, const Limits& wanted) {
  bool raised = false;
  for (const LimitField& field : limitFields) {
    raised |= wanted.*field.member > limits.*field.member;
    limits.*field.member = std::max(limits.*field.member, wanted.*field.member);
  }
  return raised;
}

json toJson(const Settings& settings) {
  json document{{"version", formatVersion}, {"sites", json::array()}, {"lane", nameOf(settings.lane)}};
  document["inject"] = injectNames.at(static_cast<std::size_t>(settings.inject));
  document["cpuAsGpu"] = settings.cpuAsGpu;
  document["unsafeBarriers"] = settings.unsafeBarriers;
  for (const Site& site : settings.sites) {
    document["sites"].push_back({{"origin", site.origin},
                                 {"top", site.top},
                                 {"access", accessNames.at(static_cast<std::size_t>(site.access))},
                                 {"isolate", site.isolate}});
  }
  document["machines"] = json::array();
  for (const Machine& machine : settings.machines) document["machines"].push_back(toJson(machine));
  for (const LimitField& field : limitFields) document["limits"][field.name] = settings.limits.*field.member;
  const Confinement& confinement = settings.confinement;
  document["confinement"] = {
      {"mode", nameOf(confinement.mode)}, {"read", confinement.read}, {"write", confinement.write}};
  return document;
}

std::string_view nameOf(Lane lane) { return laneNames.at(static_cast<std::size_t>(lane)); }
std::string_view nameOf(ConfinementMode mode) { return modeNames.at(static_cast<std::size_t>(mode)); }

}  // namespace pagecl::settings

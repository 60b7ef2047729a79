#include "supervisor/machines/listing.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "os/files.hpp"
#include "os/paths.hpp"
#include "supervisor/log.hpp"
#include "supervisor/machines/command.hpp"
#include "wire/envelope.hpp"

namespace pagecl::supervisor {
namespace {

using nlohmann::json;

/// The browser takes no message of more than 1 MiB.
constexpr std::size_t mostListedBytes = 768 << 10;

/// The prefix keeps names such as "nul" from meaning a device on Windows.
std::filesystem::path recordPath(const settings::Machine& machine) {
  return os::stateFolder() / "machines" / ("devices-of-" + machine.name + ".json");
}

/// Throws unless the platforms have all that the readers of a record rely on.
void requirePlatforms(const json& platforms) {
  for (const json& platform : platforms.get_ref<const json::array_t&>()) {
    platform.at("name").get<std::string>();
    for (const json& device : platform.at("devices").get_ref<const json::array_t&>()) {
      for (const char* field : {"name", "type", "extensions"}) device.at(field).get<std::string>();
    }
  }
}

}  // namespace

void rememberDevices(const settings::Machine& machine, std::string_view reply) try {
  const json platforms = wire::parseObject(reply).at("value");
  requirePlatforms(platforms);
  if (platforms == rememberedPlatforms(machine)) return;
  os::replaceFile(recordPath(machine), wire::serialise({{"command", machine.command}, {"platforms", platforms}}));
} catch (const std::exception& error) {
  log(fmt::format("the devices of {} are not remembered: {}", machine.name, error.what()));
}

json rememberedPlatforms(const settings::Machine& machine) try {
  const json record = wire::parseObject(os::readFile(recordPath(machine)).value_or(""));
  requirePlatforms(record.at("platforms"));
  return record.at("command") == json(machine.command) ? record["platforms"] : json();
} catch (const std::exception&) {
  // The next session writes it again.
  return {};
}

void forgetDevices(const settings::Machine& machine) {
  std::error_code ignored;
  std::filesystem::remove(recordPath(machine), ignored);
}

json listMachines(const settings::Settings& settings, const json& request) {
  const auto [origin, top] = settings::parseOrigins(request);
  const json once = request.value("once", json::array());
  const auto isAllowedOnce = [&](const std::string& name) { return std::count(once.begin(), once.end(), name) > 0; };
  const settings::Access access = settings.decide(origin, top);
  json listed = json::array();
  if (access == settings::Access::deny) return {{"type", "machines"}, {"machines", listed}};

  if (access == settings::Access::allow || isAllowedOnce("")) listed.push_back({{"name", ""}, {"ask", true}});
  std::size_t bytes = 0;
  for (const settings::Machine& machine : settings.machines) {
    const settings::MachineGrant* grant = machine.grantOf(origin, top);
    if (grant == nullptr && !isAllowedOnce(machine.name)) continue;
    const bool isDefault = grant != nullptr && grant->isDefault;
    json platforms = rememberedPlatforms(machine);
    // A page that knows nothing of machines expects handles that work, so the default is asked each time.
    const bool ask = isPlainCommand(machine.command) && (isDefault || platforms.is_null());
    bytes += wire::serialise(platforms).size();
    if (bytes > mostListedBytes) platforms = nullptr;
    listed.insert(isDefault ? listed.begin() : listed.end(),
                  json{{"name", machine.name}, {"default", isDefault}, {"ask", ask}, {"platforms", platforms}});
  }
  return {{"type", "machines"}, {"machines", listed}};
}

}  // namespace pagecl::supervisor

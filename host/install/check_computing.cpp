#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>
#include <numeric>
#include <set>

#include "install/doctor.hpp"
#include "install/embedded.hpp"
#include "os/advice.hpp"
#include "os/drivers.hpp"
#include "settings/store.hpp"
#include "supervisor/client.hpp"
#include "supervisor/log.hpp"

namespace pagecl::install {
namespace {

using nlohmann::json;
using os::advice::installDriver;

settings::Settings checkSettings(Report& report) {
  const settings::Store store;
  const auto [settings, error] = store.load();
  if (!error.empty()) {
    report.fault("The settings are unusable, so no site is allowed.", error);
  } else if (std::filesystem::exists(store.path())) {
    report.ok(fmt::format("The settings in {} are valid", store.path().string()));
  } else {
    report.ok("The settings are the defaults");
  }
  return settings;
}

/// Returns whether there is a driver to try.
bool checkDrivers(Report& report) {
  bool any = false;
  for (const auto& [registration, name, library] : os::registeredDrivers()) {
    const auto source = registration.empty() ? "the environment" : registration.string();
    if (library) {
      any = true;
      report.ok(fmt::format("Driver {}, named by {}", library->string(), source));
    } else {
      report.note(fmt::format("The driver \"{}\", named by {}, is not installed.", name, source),
                  "Install that driver again, or remove what names it.");
    }
  }
  if (!any) report.fault("No OpenCL driver is installed.", installDriver);
  return any;
}

void reportConfinement(const Report& report, settings::ConfinementMode mode) {
  if (mode == settings::ConfinementMode::required) return report.ok("The worker is confined");
  report.note(
      fmt::format("Confinement is \"{}\", so a page's kernel may be able to reach your files.", settings::nameOf(mode)),
      "Set confinement.mode to \"required\" in the settings.");
}

constexpr const char* getSoundPocl =
    "Install PoCL 4 or later. In a checkout of PageCL, ./run install fetches PoCL 7 if micromamba is there.";

/// Builds probe.cl, with barriers unless the device refuses them. Returns whether it has them.
bool buildProbe(supervisor::Client& client, const json& device, int context, int program) {
  client.call({"stage", {0, embedded::probeKernel.size()}}, embedded::probeKernel);
  client.call({"createProgram", program, context});
  client.call({"build", program, {device}, "-DWITH_BARRIERS"});
  const json reply = client.send(json::array({{"waitForBuild", program}})).body;
  const bool refused = reply.dump().find("unsafeBarriers") != std::string::npos;
  if (refused) client.call({"build", program, {device}, ""});
  client.call({"waitForBuild", program});
  return !refused;
}

}  // namespace

void runProbe(Report& report, supervisor::Client& client, const json& description, int earlier) {
  const int first = 5 * earlier + 1;
  const auto [context, queue, buffer, program, kernel] = std::array{first, first + 1, first + 2, first + 3, first + 4};
  // These are OpenCL's numbers, since this side of the worker includes none of its headers.
  constexpr int readWrite = 1;
  constexpr int readBuffer = 0x11F3;
  constexpr int writeBuffer = 0x11F4;
  constexpr std::size_t size = 256;
  constexpr char count = 10;
  const json& device = description.at("id");
  const auto none = json::array();
  const json origin{0, 0, 0};
  const json region{size, 1, 1};
  std::string values(size, '\0');
  std::iota(values.rbegin(), values.rend(), '\0');

  client.call({"createContext", context, {device}});
  client.call({"createQueue", queue, context, device, 0});
  client.call({"createBuffer", buffer, context, readWrite, size});
  client.call({"write", queue, buffer, writeBuffer, origin, region, 0, 0, 0, {0, size}, true, none, nullptr}, values);
  const bool hasBarriers = buildProbe(client, device, context, program);
  client.call({"createKernel", kernel, program, "probe"});
  client.call({"setMemory", kernel, 0, buffer});
  client.call({"setValue", kernel, 1, {0, 1}}, std::string(1, count));
  client.call({"setValue", kernel, 2, {0, 1}}, std::string(1, 0));
  client.call({"clEnqueueNDRangeKernel", queue, kernel, 1, nullptr, {size}, nullptr, none, nullptr});
  const auto reply = client.send({{"read", queue, buffer, readBuffer, origin, region, 0, 0, 0, size, none, nullptr}});
  if (reply.body.contains("error")) throw std::runtime_error(reply.body["error"].value("message", ""));

  for (int at = 0; at < count; ++at) values[at] = static_cast<char>(values[at] * 3 + at);
  const std::string name = supervisor::printable(description.value("name", ""));
  if (reply.data != values) {
    return report.fault(fmt::format("{} miscompiles kernels: one gave a wrong result, with no error.", name),
                        fmt::format("Update its driver. If that is PoCL, unset POCL_WORK_GROUP_METHOD and run "
                                    "`pagecl set unsafeBarriers false`. {}",
                                    getSoundPocl));
  }
  report.ok(fmt::format("{} ran a kernel{}, and the result is right", name, hasBarriers ? " with barriers" : ""));
  if (hasBarriers) return;
  report.note(fmt::format("{} refuses programs with barriers, because its PoCL would miscompile them.", name),
              getSoundPocl);
}

namespace {

void checkDevice(Report& report, const settings::Settings& settings, const json& device) {
  const std::string name = device.at("name");
  try {
    // Each device gets its own worker, so that one driver's crash does not hide the other devices.
    supervisor::Client client(settings);
    client.call({"describe"});
    runProbe(report, client, device);
  } catch (const std::runtime_error& error) {
    report.fault(fmt::format("{} failed to run a kernel: {}", name, error.what()), os::advice::widenSandbox);
  }
}

void reportDriverFaults(Report& report, std::vector<std::string> faults) {
  // `checkDrivers` has reported the drivers that are not installed at all.
  for (const os::Driver& driver : os::registeredDrivers()) {
    if (driver.library) continue;
    std::erase_if(faults, [&](const auto& fault) { return fault.find(os::withoutHome(driver.name)) != fault.npos; });
  }
  for (const std::string& fault : faults) report.fault("A driver is installed, but does not load.", fault);
}

std::multiset<std::string> deviceNames(const json& platforms) {
  std::multiset<std::string> names;
  for (const auto& platform : platforms) {
    for (const auto& device : platform.at("devices")) names.insert(device.at("name").get<std::string>());
  }
  return names;
}

/// The devices that a worker has only if it is not confined. That worker lists them, and runs no kernel.
std::vector<std::string> devicesHiddenByConfinement(settings::Settings settings, const json& confined) {
  std::vector<std::string> hidden;
  if (std::exchange(settings.confinement.mode, settings::ConfinementMode::off) == settings::ConfinementMode::off)
    return {};
  try {
    supervisor::Client client(settings);
    std::ranges::set_difference(deviceNames(client.call({"describe"})), deviceNames(confined),
                                std::back_inserter(hidden));
  } catch (const std::runtime_error&) {
    return {};
  }
  return hidden;
}

/// Reports each device that confinement hides, and returns whether there is such a device.
bool reportHiddenDevices(Report& report, const settings::Settings& settings, const json& confined) {
  const auto hidden = devicesHiddenByConfinement(settings, confined);
  for (const std::string& name : hidden) {
    report.fault(
        fmt::format("The driver shows {} only to a worker that is not confined.", name),
        fmt::format("If the driver needs a folder of its own, add that to confinement.read in {}. Otherwise you "
                    "must choose. Leave it so, and pages cannot use this device. Or set confinement.mode to "
                    "\"off\" there: a kernel from any site that you allow can then take over the worker, and read, "
                    "change and send away your files.",
                    settings::Store().path().string()));
  }
  return !hidden.empty();
}

/// Returns the platforms, as `describe` lists them.
json checkDevices(Report& report, const settings::Settings& settings) {
  json platforms;
  try {
    supervisor::Client client(settings);
    reportDriverFaults(report, client.driverFaults());
    platforms = client.call({"describe"});
  } catch (const supervisor::Closed& closed) {
    const bool unconfined = closed.name() == std::string_view(supervisor::unconfined);
    report.fault(unconfined ? "The worker cannot be confined." : "No session can start.", closed.what());
    // A driver can also crash when it is confined.
    if (!unconfined) reportHiddenDevices(report, settings, json());
    return {};
  } catch (const std::runtime_error& error) {
    report.fault(fmt::format("The drivers did not load: {}", error.what()), installDriver);
    return {};
  }
  reportConfinement(report, settings.confinement.mode);

  bool any = false;
  for (const auto& platform : platforms) {
    if (platform.at("devices").empty()) {
      report.note(fmt::format("{} has no devices.", platform.at("name").get<std::string>()), os::advice::openDevice);
    }
    for (const auto& device : platform.at("devices")) {
      any = true;
      checkDevice(report, settings, device);
    }
  }
  if (!reportHiddenDevices(report, settings, platforms) && !any)
    report.fault("No driver offers a device.", installDriver);
  return platforms;
}

}  // namespace

void checkComputing(Report& report, std::optional<std::chrono::seconds> fixtureTime) {
  report.section("Computing");
  auto settings = checkSettings(report);
  // A user who asks why nothing works should not wait a quarter of an hour for a driver that hangs.
  settings.limits.waitSeconds = 60;
  const json platforms = checkDrivers(report) ? checkDevices(report, settings) : json();
  if (fixtureTime) checkFixtures(report, settings, platforms, *fixtureTime);
}

}  // namespace pagecl::install

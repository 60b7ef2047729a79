#include <fmt/core.h>

#include "cli/commands.hpp"
#include "cli/user_settings.hpp"
#include "os/advice.hpp"
#include "supervisor/client.hpp"

namespace pagecl::cli {
namespace {

void listDevices() {
  constexpr double gibibyte = 1 << 30;
  bool any = false;
  supervisor::Client client(userSettings());
  for (const std::string& fault : client.driverFaults()) fmt::print(stderr, "{}\n", fault);
  for (const auto& platform : client.call({"describe"})) {
    fmt::print("{}\n", platform.value("name", ""));
    if (platform.at("devices").empty()) fmt::print("  no devices\n");
    for (const auto& device : platform.at("devices")) {
      any = true;
      fmt::print("  {}: {}, {} compute units, {:.1f} GiB{}\n", device.value("name", ""), device.value("type", ""),
                 device.value("computeUnits", 0), device.value("memoryBytes", 0.0) / gibibyte,
                 device.value("extensions", "").find("cl_khr_fp64") != std::string::npos ? ", doubles" : "");
    }
  }
  if (any) return;
  throw std::runtime_error(fmt::format("no OpenCL device was found. {}", os::advice::installDriver));
}

}  // namespace

void addDevicesCommand(CLI::App& app) {
  app.add_subcommand("devices", "List the OpenCL devices that pages can use")->callback(listDevices);
}

}  // namespace pagecl::cli

// `pagecl doctor` follows the chain from the browser to a kernel's result.
#pragma once

#include <chrono>
#include <nlohmann/json_fwd.hpp>
#include <optional>

#include "install/report.hpp"
#include "settings/settings.hpp"
#include "supervisor/client.hpp"

namespace pagecl::install {

/// Each browser's manifest, the host that it names, and the extension that came with this host.
void checkBrowsers(Report& report);

/// The settings, the drivers and confinement, and a kernel on each device in the worker that a page would get. With a
/// `fixtureTime`, also the fixtures.
void checkComputing(Report& report, std::optional<std::chrono::seconds> fixtureTime);

/// A kernel on each device of each other machine.
void checkMachines(Report& report);

/// Runs probe.cl on a device, given by its description, and reports whether the result is right. `earlier` counts the
/// probes that the session has run. Throws if a step fails.
void runProbe(Report& report, supervisor::Client& client, const nlohmann::json& description, int earlier = 0);

/// The built-in fixtures on each device of `platforms`, which share `time`.
void checkFixtures(Report& report, const settings::Settings& settings, const nlohmann::json& platforms,
                   std::chrono::seconds time);

}  // namespace pagecl::install

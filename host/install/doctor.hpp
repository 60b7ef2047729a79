// `pagecl doctor` follows the chain from the browser to a kernel's result.
#pragma once

#include <chrono>
#include <nlohmann/json_fwd.hpp>
#include <optional>

#include "install/report.hpp"
#include "settings/settings.hpp"

namespace pagecl::install {

/// Each browser's manifest, the host that it names, and the extension that came with this host.
void checkBrowsers(Report& report);

/// The settings, the drivers and confinement, and a kernel on each device in the worker that a page would get. With a
/// `fixtureTime`, also the fixtures.
void checkComputing(Report& report, std::optional<std::chrono::seconds> fixtureTime);

/// The built-in fixtures on each device of `platforms`, which share `time`.
void checkFixtures(Report& report, const settings::Settings& settings, const nlohmann::json& platforms,
                   std::chrono::seconds time);

}  // namespace pagecl::install

// `pagecl doctor` follows the chain from the browser to a kernel's result.
#pragma once

#include "install/report.hpp"

namespace pagecl::install {

/// Each browser's manifest, the host that it names, and the extension that came with this host.
void checkBrowsers(Report& report);

/// The settings, the drivers and confinement, and a kernel on each device in the worker that a page would get.
void checkComputing(Report& report);

}  // namespace pagecl::install

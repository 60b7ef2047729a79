#pragma once

#include <CLI/App.hpp>

namespace pagecl::install {

/// Adds `install`, `uninstall` and `doctor`. Their callbacks throw on an error, and `doctor` throws
/// `CLI::RuntimeError` once it has reported a fault.
void addCommands(CLI::App& app);

}  // namespace pagecl::install

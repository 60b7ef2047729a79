// The commands for everyday use. Their callbacks throw on an error.
#pragma once

#include <CLI/App.hpp>

namespace pagecl::cli {

/// `allow` and `deny`.
void addGrantCommands(CLI::App& app);
void addSetCommand(CLI::App& app);
void addDevicesCommand(CLI::App& app);
void addReplayCommand(CLI::App& app);

}  // namespace pagecl::cli

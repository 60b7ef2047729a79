// The commands for everyday use. Their callbacks throw on an error.
#pragma once

#include <CLI/App.hpp>
#include <span>

namespace pagecl::cli {

/// `allow` and `deny`.
void addGrantCommands(CLI::App& app);
/// `machine` and `serve`. `arguments` are the program's.
void addMachineCommands(CLI::App& app, std::span<char*> arguments);
void addSetCommand(CLI::App& app);
void addDevicesCommand(CLI::App& app);
void addReplayCommand(CLI::App& app);

}  // namespace pagecl::cli

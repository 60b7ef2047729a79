// Where things are on this machine. None of these creates a folder.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace pagecl::os {

/// An environment variable. An empty one counts as unset.
std::optional<std::string> environmentVariable(const char* name);

std::filesystem::path homeFolder();
/// The folder that holds every program's configuration, the browsers' included.
std::filesystem::path configHome();

/// PageCL's own folders: for settings, for kernel caches, and for the log and locks.
std::filesystem::path configFolder();
std::filesystem::path cacheFolder();
std::filesystem::path stateFolder();
/// For what ends with a session. It is in memory if the system offers that.
std::filesystem::path runtimeFolder();

/// Writes the home folder as `~`, for a text that a page or a bug report will hold.
std::string withoutHome(std::string text);

/// The running program, with links resolved.
std::filesystem::path executablePath();

}  // namespace pagecl::os

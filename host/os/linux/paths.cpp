#include "os/linux/paths.hpp"

#include <pwd.h>
#include <unistd.h>

#include <cstdlib>
#include <stdexcept>

namespace pagecl::os {
namespace {

/// The XDG specification has a relative path ignored.
std::filesystem::path xdgFolder(const char* variable, const char* belowHome) {
  const std::filesystem::path chosen = environmentVariable(variable).value_or("");
  return chosen.is_absolute() ? chosen : homeFolder() / belowHome;
}

}  // namespace

std::optional<std::string> environmentVariable(const char* name) {
  const char* value = std::getenv(name);
  if (value == nullptr || *value == '\0') return std::nullopt;
  return value;
}

std::filesystem::path homeFolder() {
  if (const auto home = environmentVariable("HOME")) return std::filesystem::absolute(*home);
  if (const passwd* user = getpwuid(getuid())) return user->pw_dir;
  throw std::runtime_error("this user has no home folder. Set HOME.");
}

std::filesystem::path configHome() { return xdgFolder("XDG_CONFIG_HOME", ".config"); }
std::filesystem::path configFolder() { return configHome() / "pagecl"; }
std::filesystem::path cacheFolder() { return xdgFolder("XDG_CACHE_HOME", ".cache") / "pagecl"; }
std::filesystem::path stateFolder() { return xdgFolder("XDG_STATE_HOME", ".local/state") / "pagecl"; }
std::filesystem::path dataFolder() { return xdgFolder("XDG_DATA_HOME", ".local/share") / "pagecl"; }
std::filesystem::path commandFolder() { return homeFolder() / ".local/bin"; }

std::filesystem::path runtimeFolder() {
  // A cluster's job inherits this variable from the login node, and the folder may not exist where the job runs.
  const std::filesystem::path offered = environmentVariable("XDG_RUNTIME_DIR").value_or("");
  return offered.is_absolute() && access(offered.c_str(), W_OK) == 0 ? offered / "pagecl" : stateFolder();
}

std::string withoutHome(std::string text) {
  const std::string home = homeFolder() / "";
  for (std::size_t at = 0; home != "/" && (at = text.find(home, at)) != std::string::npos;) {
    text.replace(at, home.size(), "~/");
  }
  return text;
}

std::filesystem::path executablePath() { return std::filesystem::read_symlink("/proc/self/exe"); }

}  // namespace pagecl::os

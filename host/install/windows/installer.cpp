// On Windows a browser finds a manifest through the registry, whichever profile it runs with. The setup program brings
// the files, and runs these two commands.
#include "install/installer.hpp"

#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <algorithm>

#include "install/ledger.hpp"
#include "install/manifest.hpp"
#include "install/next_steps.hpp"
#include "os/files.hpp"
#include "os/windows/container.hpp"
#include "os/windows/profiles.hpp"
#include "os/windows/registry.hpp"
#include "supervisor/kernel_cache.hpp"

namespace pagecl::install {
namespace {

namespace fs = std::filesystem;

std::string hostKeyIn(const std::string& key) { return key + '\\' + fs::path(manifestFileName()).stem().string(); }

void listProfile(Ledger& ledger, const fs::path& profile) {
  if (profile.empty()) throw std::runtime_error("--profile needs the path of a folder");
  const std::string line = fs::absolute(profile).string() + '\n';
  std::string list = os::readFile(os::profileList()).value_or("");
  std::erase(list, '\r');
  if (list.find(line) == std::string::npos) ledger.write(os::profileList(), list + line);
  fmt::print("Profile: PageCL looks for shared files in {}", line);
}

}  // namespace

void addSettlingFlag(CLI::App& command, bool& settle) {
  command.add_flag("--path", settle, "Also put this program's folder on your PATH");
}

std::optional<fs::path> manifestInUse(const Browser& browser) {
  for (const os::Hive hive : {os::Hive::user, os::Hive::machine32, os::Hive::machine}) {
    for (const std::string& key : browser.registryKeys) {
      if (const auto manifest = os::readRegistry(hive, hostKeyIn(key))) return *manifest;
    }
  }
  return std::nullopt;
}

// With no names it registers every browser, so that one which is installed later finds PageCL too.
void install(const InstallRequest& request) {
  const fs::path host = os::executablePath();
  auto ledger = Ledger::load();
  for (const auto& profile : request.profiles) listProfile(ledger, profile);
  std::set<Family> families;
  for (const auto& browser : browsers()) {
    if (!request.browsers.empty() && std::ranges::count(request.browsers, browser.name) == 0) continue;
    if (families.insert(browser.family).second) ledger.write(browser.userManifest, manifestText(browser.family, host));
    const std::string key = hostKeyIn(browser.registryKeys.front());
    os::writeRegistry(key, browser.userManifest.string());
    fmt::print("{}: wrote HKCU\\{}\n", browser.title, key);
  }
  if (request.settle && os::setOnUserPath(host.parent_path(), true)) {
    fmt::print("Put {} on your PATH\n", host.parent_path().string());
  }
  printNextSteps(families, host);
}

void uninstall() {
  std::vector<std::string> removed;
  for (const auto& browser : browsers()) {
    const std::string key = hostKeyIn(browser.registryKeys.front());
    if (os::removeRegistryKey(key)) removed.push_back("HKCU\\" + key);
  }
  const fs::path folder = os::executablePath().parent_path();
  if (os::setOnUserPath(folder, false)) removed.push_back(folder.string() + " from your PATH");
  if (const int count = os::removeContainers()) removed.push_back(fmt::format("{} AppContainers", count));
  for (const auto& file : Ledger::load().removeAll()) removed.push_back(file.string());
  // Only the log and the caches are left there. A running session keeps its own files.
  supervisor::emptyFolder(os::stateFolder());
  if (std::error_code inUse; fs::remove(os::stateFolder(), inUse)) removed.push_back(os::stateFolder().string());
  printRemoval(removed);
}

}  // namespace pagecl::install

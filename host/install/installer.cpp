#include "install/installer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

#include "install/browsers.hpp"
#include "install/layout.hpp"
#include "install/ledger.hpp"
#include "install/manifest.hpp"
#include "os/paths.hpp"
#include "os/programs.hpp"

namespace pagecl::install {
namespace {

namespace fs = std::filesystem;

struct Target {
  std::string title;
  Family family;
  fs::path manifest;
};

std::vector<Target> chooseTargets(const InstallRequest& request) {
  std::vector<Target> targets;
  for (const auto& profile : request.profiles) {
    if (profile.empty()) throw std::runtime_error("--profile needs the path of a folder");
    targets.push_back({"Profile", Family::chromium, manifestInProfile(fs::weakly_canonical(fs::absolute(profile)))});
  }
  const bool automatic = request.browsers.empty() && request.profiles.empty();
  for (const auto& browser : browsers()) {
    const bool named = std::ranges::count(request.browsers, browser.name) > 0;
    const bool replaced = browser.family == Family::chromium && !request.profiles.empty();
    if (automatic ? browser.isPresent() : named && !replaced) {
      targets.push_back({browser.title, browser.family, browser.userManifest});
    }
  }
  if (targets.empty()) {
    throw std::runtime_error("found no browser. Install one, or name yours with --browser NAME or --profile DIR.");
  }
  return targets;
}

void copyTree(Ledger& ledger, const fs::path& source, const fs::path& destination) {
  for (const auto& entry : fs::recursive_directory_iterator(source)) {
    if (entry.is_regular_file()) ledger.copy(entry.path(), destination / entry.path().lexically_relative(source));
  }
}

/// Returns the path of the copied host.
fs::path copyToDataFolder(Ledger& ledger, const fs::path& host) {
  const auto extensions = extensionsOf(host);
  if (!extensions) throw std::runtime_error(fmt::format("there is no extension folder in {}", rootOf(host).string()));
  const auto root = os::dataFolder();
  auto copy = root / "bin" / host.filename();
  // In a system package, lib/ is the system's.
  const bool ownsLib = *extensions == rootOf(host) / "extension" && fs::is_directory(rootOf(host) / "lib");
  if (!fs::exists(copy) || !fs::equivalent(host, copy)) {
    if (ownsLib) copyTree(ledger, rootOf(host) / "lib", root / "lib");
    copyTree(ledger, *extensions, root / "extension");
    ledger.copy(host, copy);
  }
  fmt::print("Copied PageCL to {}\n", root.string());

  const auto command = os::commandFolder() / host.filename();
  const auto existing = fs::symlink_status(command);
  if (fs::exists(existing) && !(fs::is_symlink(existing) && ledger.files().contains(command))) {
    fmt::print("Left {} as it is, since PageCL did not put it there.\n", command.string());
  } else {
    ledger.link(copy, command);
    const bool found = os::isOnPath(host.filename());
    fmt::print("The command is {}{}\n", command.string(), found ? "" : ", in a folder that is not on your PATH yet");
  }
  return copy;
}

/// A Snap or Flatpak Firefox cannot see PageCL's folder, so each gets its own copy of the extension.
std::vector<fs::path> copyIntoContainers(Ledger& ledger, const std::vector<Target>& targets, const fs::path& host) {
  std::vector<fs::path> copies;
  const auto archive = extensionsOf(host).value_or("") / "pagecl.xpi";
  if (!archive.is_absolute() || !fs::exists(archive)) return copies;
  for (const auto& browser : browsers()) {
    if (browser.family != Family::firefox || std::ranges::count(targets, browser.title, &Target::title) == 0) continue;
    for (const auto& kind : browser.containersInUse())
      ledger.copy(archive, copies.emplace_back(browser.containedExtension(kind)));
  }
  return copies;
}

void printNextSteps(const std::vector<Target>& targets, const fs::path& host, const std::vector<fs::path>& contained) {
  const auto extensions = extensionsOf(host);
  const auto place = [&](const char* name) {
    return extensions ? (*extensions / name).string() : fmt::format("extension/{} from PageCL's package", name);
  };
  const auto has = [&](Family family) { return std::ranges::count(targets, family, &Target::family) > 0; };

  fmt::print("\nWhat is left is to add the extension to your browser.\n");
  if (has(Family::chromium)) {
    fmt::print(
        "\nIn Chrome, Chromium, Edge, Brave or Vivaldi:\n"
        "  1. Open chrome://extensions and turn on \"Developer mode\".\n"
        "  2. Click \"Load unpacked\" and choose {}\n",
        place("chromium"));
  }
  if (has(Family::firefox)) {
    fmt::print(
        "\nIn Firefox, until it is closed:\n"
        "  1. Open about:debugging#/runtime/this-firefox\n"
        "  2. Click \"Load Temporary Add-on\" and choose {}\n",
        place("firefox/manifest.json"));
    if (!extensions || fs::exists(*extensions / "pagecl.xpi")) {
      fmt::print(
          "In Firefox ESR, Developer Edition or Nightly, for good:\n"
          "  1. In about:config, set xpinstall.signatures.required to false.\n"
          "  2. Press Ctrl+O, open {} and click \"Add\".\n",
          place("pagecl.xpi"));
    }
    for (const auto& copy : contained) {
      fmt::print("In a Snap or Flatpak Firefox, follow the same steps, but choose {}\n", copy.string());
    }
  }
  fmt::print("\nThe first time, a page then opens and tests it all. `pagecl doctor` explains any fault.\n");
}

void printWarnings() {
  if (const auto caller = os::environmentVariable("SUDO_USER"); caller && *caller != "root") {
    fmt::print("Note: this sets up the browsers of {}. For those of {}, run it without sudo.\n",
               os::homeFolder().string(), *caller);
  }
  for (const auto& browser : browsers()) {
    for (const auto& kind : browser.containersInUse()) {
      const auto [problem, cure] = browser.containerAdvice(kind);
      fmt::print("Note: {} {}\n", problem, cure);
    }
  }
}

}  // namespace

void install(const InstallRequest& request) {
  printWarnings();
  const auto targets = chooseTargets(request);
  auto ledger = Ledger::load();
  const auto host = request.copy ? copyToDataFolder(ledger, os::executablePath()) : os::executablePath();
  for (const auto& target : targets) {
    ledger.write(target.manifest, manifestText(target.family, host));
    fmt::print("{}: wrote {}\n", target.title, target.manifest.string());
  }
  printNextSteps(targets, host, copyIntoContainers(ledger, targets, host));
}

void uninstall() {
  auto removed = Ledger::load().removeAll();
  // These are PageCL's by name, even if the ledger has been lost.
  for (const auto& browser : browsers()) {
    if (fs::exists(browser.userManifest) && fs::remove(browser.userManifest)) removed.push_back(browser.userManifest);
  }
  for (const auto& file : removed) fmt::print("Removed {}\n", file.string());
  if (removed.empty()) fmt::print("`pagecl install` has written nothing for this user.\n");

  for (const auto& folder : {os::configFolder(), os::stateFolder(), os::cacheFolder()}) {
    if (fs::exists(folder)) fmt::print("Kept your data in {}\n", folder.string());
  }
  if (!removed.empty()) fmt::print("Remove the extension on your browser's extensions page.\n");
}

}  // namespace pagecl::install

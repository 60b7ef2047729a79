#include "install/installer.hpp"

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <stdexcept>

#include "install/browsers.hpp"
#include "install/layout.hpp"
#include "install/ledger.hpp"
#include "install/manifest.hpp"
#include "install/next_steps.hpp"
#include "os/linux/paths.hpp"
#include "os/programs.hpp"

namespace pagecl::install {
namespace {

namespace fs = std::filesystem;

struct Target {
  std::string title;
  Family family;
  fs::path manifest;
};

/// The browser of Firefox's family whose own folders hold this one.
std::optional<std::string> firefoxKeeping(const fs::path& folder) {
  for (const Browser& browser : browsers()) {
    if (browser.family != Family::firefox) continue;
    std::vector<fs::path> roots = browser.profileMarks;
    roots.push_back(browser.userManifest.parent_path().parent_path());
    for (const fs::path& root : roots) {
      if ((folder / "").native().starts_with((fs::weakly_canonical(root) / "").native())) return browser.name;
    }
  }
  return std::nullopt;
}

/// What is in a folder shows which family of browsers it belongs to. Firefox's family reads no manifest in a profile,
/// so for such a folder the browser is added to `names` instead.
std::optional<Target> targetIn(const fs::path& folder, std::vector<std::string>& names) {
  std::error_code unreadable;
  const auto has = [&](const char* name) { return fs::exists(folder / name, unreadable); };
  if (has("Local State")) return Target{"Profile", Family::chromium, manifestInProfile(Family::chromium, folder)};
  if (has("Preferences") && has("../Local State")) return targetIn(folder.parent_path(), names);
  if (const auto name = firefoxKeeping(folder)) {
    names.push_back(*name);
    return std::nullopt;
  }
  if (has("profiles.ini")) {
    // Many forks have kept Firefox's folder for manifests.
    names.emplace_back("firefox");
    return Target{"Profile", Family::firefox, manifestInProfile(Family::firefox, folder)};
  }
  const auto isNamedAs = [&names](Family family) {
    return std::ranges::any_of(browsers(), [&](const Browser& browser) {
      return browser.family == family && std::ranges::count(names, browser.name) > 0;
    });
  };
  const bool isFirefoxProfile = has("prefs.js") || has("times.json");
  if (isNamedAs(Family::firefox) && (isFirefoxProfile || !isNamedAs(Family::chromium))) return std::nullopt;
  if (isFirefoxProfile && has("../profiles.ini")) return targetIn(folder.parent_path(), names);
  if (isFirefoxProfile) {
    throw std::runtime_error(fmt::format(
        "{} is a profile of Firefox or a fork of it, which reads no manifest there. Name the browser with --browser.",
        folder.string()));
  }
  return Target{"Profile", Family::chromium, manifestInProfile(Family::chromium, folder)};
}

std::vector<Target> chooseTargets(const InstallRequest& request) {
  std::vector<Target> targets;
  std::vector<std::string> names = request.browsers;
  for (const auto& profile : request.profiles) {
    if (profile.empty()) throw std::runtime_error("--profile needs the path of a folder");
    if (const auto target = targetIn(fs::weakly_canonical(fs::absolute(profile)), names)) targets.push_back(*target);
  }
  const bool automatic = request.browsers.empty() && request.profiles.empty();
  const bool replacesChromium = std::ranges::count(targets, Family::chromium, &Target::family) > 0;
  const auto isWanted = [&](const Browser& browser) {
    if (automatic) return browser.isPresent();
    return std::ranges::count(names, browser.name) > 0 && !(replacesChromium && browser.family == Family::chromium);
  };
  for (const auto& browser : browsersNeededBy(isWanted)) {
    targets.push_back({browser.title, browser.family, browser.userManifest});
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

void addSettlingFlag(CLI::App& command, bool& settle) {
  command.add_flag("--copy", settle, "Copy PageCL into your data folder first, and register the copy");
}

std::optional<fs::path> manifestInUse(const Browser& browser) {
  std::error_code unreadable;
  const bool system = !fs::exists(browser.userManifest, unreadable) && fs::exists(browser.systemManifest, unreadable);
  return system ? browser.systemManifest : browser.userManifest;
}

void install(const InstallRequest& request) {
  printWarnings();
  const auto targets = chooseTargets(request);
  auto ledger = Ledger::load();
  const auto host = request.settle ? copyToDataFolder(ledger, os::executablePath()) : os::executablePath();
  std::set<Family> families;
  for (const auto& target : targets) {
    families.insert(target.family);
    ledger.write(target.manifest, manifestText(target.family, host));
    fmt::print("{}: wrote {}\n", target.title, target.manifest.string());
  }
  printNextSteps(families, host, copyIntoContainers(ledger, targets, host));
}

void uninstall() {
  auto removed = Ledger::load().removeAll();
  // These are PageCL's by name, even if the ledger has been lost.
  for (const auto& browser : browsers()) {
    if (fs::exists(browser.userManifest) && fs::remove(browser.userManifest)) removed.push_back(browser.userManifest);
  }
  // `./run install` may have fetched a PoCL, before the ledger was begun.
  if (const auto fetched = os::dataFolder() / "conda"; fs::remove_all(fetched) > 0) {
    removed.push_back(fetched);
    std::error_code notEmpty;
    fs::remove(os::dataFolder(), notEmpty);
  }
  printRemoval({removed.begin(), removed.end()});
}

}  // namespace pagecl::install

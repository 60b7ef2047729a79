#include "install/browsers.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <boost/algorithm/string/case_conv.hpp>
#include <nlohmann/json.hpp>
#include <set>

#include "install/embedded.hpp"
#include "install/manifest.hpp"
#include "os/paths.hpp"
#include "os/programs.hpp"

namespace pagecl::install {
namespace {

/// A path in the table is absolute, or starts with a variable.
std::filesystem::path resolvePath(const std::string& path) {
  if (!path.starts_with('$')) return path;
  const auto slash = path.find('/');
  const std::string variable = path.substr(1, slash - 1);
  const auto base = variable == "HOME"           ? os::homeFolder()
                    : variable == "LOCALAPPDATA" ? os::stateFolder().parent_path()
                                                 : os::configHome();
  return (base / path.substr(slash + 1)).make_preferred();
}

Browser parseBrowser(const nlohmann::json& row) {
  Browser browser{
      .name = row.at("name"),
      .title = row.at("title"),
      .family = row.at("family") == "firefox" ? Family::firefox : Family::chromium,
      .programs = row.value("programs", std::vector<std::string>()),
      .profileMarks = {},
      .userManifest = resolvePath(row.at("userFolder")) / manifestFileName(),
      .systemManifest = resolvePath(row.value("systemFolder", "")) / manifestFileName(),
      .registryKeys = row.value("registryKeys", std::vector<std::string>()),
      .containerFolders = {},
      .borrowsFrom = row.value("borrowsFrom", ""),
  };
  for (const auto& mark : row.at("profileMarks")) browser.profileMarks.push_back(resolvePath(mark));
  const auto containers = row.value("containers", nlohmann::json::object());
  for (const auto& [kind, folder] : containers.items()) browser.containerFolders[kind] = resolvePath(folder);
  return browser;
}

/// A channel's program and its folder have the stable channel's names, with a suffix.
Browser channelOf(Browser browser, const std::string& channel, const std::string& suffix) {
  const std::filesystem::path folder = browser.profileMarks.front().parent_path().string() + suffix;
  browser.name += '-' + boost::to_lower_copy(channel);
  browser.title += ' ' + channel;
  browser.programs = {browser.programs.front() + boost::to_lower_copy(suffix)};
  browser.profileMarks = {folder / "Local State"};
  browser.userManifest = manifestInProfile(browser.family, folder);
  browser.containerFolders.clear();
  return browser;
}

bool isThere(const std::filesystem::path& path) {
  std::error_code unreadable;
  return std::filesystem::exists(path, unreadable);
}

}  // namespace

bool Browser::hasProfile() const { return std::ranges::any_of(profileMarks, isThere); }

bool Browser::isPresent() const {
  const bool throughPortal = family == Family::firefox && !containersInUse().empty();
  return std::ranges::any_of(programs, os::isOnPath) || hasProfile() || isThere(userManifest) || throughPortal;
}

std::vector<std::string> Browser::containersInUse() const {
  std::vector<std::string> kinds;
  for (const auto& [kind, folder] : containerFolders) {
    if (isThere(folder)) kinds.push_back(kind);
  }
  return kinds;
}

Advice Browser::containerAdvice(const std::string& kind) const {
  if (family == Family::firefox && kind == "Snap") {
    return {"The Snap build of Firefox has the desktop's WebExtensions portal start PageCL.",
            "Agree when the desktop asks. If you once refused, run: flatpak permission-set webextensions "
            "org.pagecl.host snap.firefox yes"};
  }
  if (family == Family::firefox) {
    return {fmt::format("The Flatpak build of {} has xdg-native-messaging-proxy start PageCL.", title),
            fmt::format("Install that package, run `flatpak override --user "
                        "--talk-name=org.freedesktop.NativeMessagingProxy {}`, and in about:config set "
                        "widget.use-xdg-desktop-portal.native-messaging-proxy to 1.",
                        containerFolders.at(kind).filename().string())};
  }
  return {fmt::format("The {} build of {} cannot start programs outside its container, so it cannot use PageCL.", kind,
                      title),
          fmt::format("Install {} or another browser from a .deb or an .rpm, then run `pagecl install`.", title)};
}

std::filesystem::path Browser::containedExtension(const std::string& kind) const {
  return containerFolders.at(kind) / (kind == "Snap" ? "common" : "data") / "pagecl.xpi";
}

std::vector<Browser> browsers() {
  std::vector<Browser> table;
  for (const auto& row : nlohmann::json::parse(embedded::browsers)) {
    const Browser stable = parseBrowser(row);
    table.push_back(stable);
    for (const auto& [channel, suffix] : row.value("channels", std::map<std::string, std::string>())) {
      table.push_back(channelOf(stable, channel, suffix));
    }
  }
  return table;
}

std::vector<std::string> browserNames() {
  std::vector<std::string> names;
  for (const Browser& browser : browsers()) names.push_back(browser.name);
  return names;
}

std::vector<Browser> browsersNeededBy(const std::function<bool(const Browser&)>& isWanted) {
  std::vector<Browser> table = browsers();
  std::set<std::string> needed;
  for (const Browser& browser : table) {
    if (isWanted(browser)) needed.insert({browser.name, browser.borrowsFrom});
  }
  std::erase_if(table, [&needed](const Browser& browser) { return !needed.contains(browser.name); });
  return table;
}

std::filesystem::path manifestInProfile(Family family, const std::filesystem::path& profile) {
  return profile / (family == Family::firefox ? "native-messaging-hosts" : "NativeMessagingHosts") / manifestFileName();
}

std::vector<std::filesystem::path> unlistedProfiles() {
  std::vector<std::filesystem::path> found;
  std::error_code unreadable;
  // Programs that merely embed Chromium have no "Last Version", and Thunderbird is no browser.
  for (const std::filesystem::path& folder : std::filesystem::directory_iterator(os::configHome(), unreadable)) {
    if (isThere(folder / "Local State") && isThere(folder / "Last Version")) found.push_back(folder);
  }
  for (const std::filesystem::path& folder : std::filesystem::directory_iterator(os::homeFolder(), unreadable)) {
    const std::string name = folder.filename().string();
    if (name.starts_with('.') && name != ".thunderbird" && isThere(folder / "profiles.ini")) found.push_back(folder);
  }
  for (const Browser& browser : browsers()) std::erase(found, browser.userManifest.parent_path().parent_path());
  return found;
}

}  // namespace pagecl::install

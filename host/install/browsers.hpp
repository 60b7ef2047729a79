// The browsers of this system's table in manifests/, with their folders resolved for this user.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <string>
#include <vector>

namespace pagecl::install {

enum class Family : std::uint8_t { chromium, firefox };

struct Advice {
  std::string problem;
  std::string cure;
};

struct Browser {
  std::string name;
  std::string title;
  Family family = Family::chromium;
  std::vector<std::string> programs;
  /// One of these exists once the browser has run.
  std::vector<std::filesystem::path> profileMarks;
  /// The browser reads the user's manifest if that exists, and otherwise the system's.
  std::filesystem::path userManifest;
  std::filesystem::path systemManifest;
  /// On Windows, the registry keys whose subkeys name manifests, in the order in which the browser tries them.
  std::vector<std::string> registryKeys;
  /// For "Snap" and "Flatpak", the folder in which such a browser keeps its data.
  std::map<std::string, std::filesystem::path> containerFolders;
  /// Some builds of a fork read the manifest of the browser with this name in place of their own.
  std::string borrowsFrom;

  /// Whether the user has run the browser outside any container.
  [[nodiscard]] bool hasProfile() const;
  /// Whether there is any sign of a build that reads the manifests above.
  [[nodiscard]] bool isPresent() const;
  /// The kinds of container in which the user has run this browser.
  [[nodiscard]] std::vector<std::string> containersInUse() const;
  [[nodiscard]] Advice containerAdvice(const std::string& kind) const;
  /// A place for pagecl.xpi that the browser can see from inside its container.
  [[nodiscard]] std::filesystem::path containedExtension(const std::string& kind) const;
};

/// Each channel, such as Chrome Beta, is a browser of its own.
std::vector<Browser> browsers();
std::vector<std::string> browserNames();
/// The browsers for which `isWanted` holds, and those whose manifests they borrow.
std::vector<Browser> browsersNeededBy(const std::function<bool(const Browser&)>& isWanted);

/// Where a browser that keeps its data in this folder looks for the manifest.
std::filesystem::path manifestInProfile(Family family, const std::filesystem::path& profile);
/// The data folders, in the usual places, of browsers that the table lacks.
std::vector<std::filesystem::path> unlistedProfiles();

}  // namespace pagecl::install

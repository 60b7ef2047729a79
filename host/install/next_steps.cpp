#include "install/next_steps.hpp"

#include <fmt/core.h>

#include "install/layout.hpp"
#include "os/paths.hpp"

namespace pagecl::install {

namespace fs = std::filesystem;

void printNextSteps(const std::set<Family>& families, const fs::path& host, const std::vector<fs::path>& contained) {
  const auto extensions = extensionsOf(host);
  const auto place = [&](const char* name) {
    return extensions ? (*extensions / name).make_preferred().string()
                      : fmt::format("extension/{} from PageCL's package", name);
  };

  fmt::print("\nWhat is left is to add the extension to your browser.\n");
  if (families.contains(Family::chromium)) {
    fmt::print(
        "\nIn Chrome, or any other browser that is built on Chromium:\n"
        "  1. Open chrome://extensions and turn on \"Developer mode\".\n"
        "  2. Click \"Load unpacked\" and choose {}\n",
        place("chromium"));
  }
  if (families.contains(Family::firefox)) {
    fmt::print(
        "\nIn Firefox or a fork of it, until it is closed:\n"
        "  1. Open about:debugging#/runtime/this-firefox\n"
        "  2. Click \"Load Temporary Add-on\" and choose {}\n",
        place("firefox/manifest.json"));
    if (!extensions || fs::exists(*extensions / "pagecl.xpi")) {
      fmt::print(
          "In Firefox ESR, Developer Edition, Nightly or LibreWolf, for good:\n"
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

void printRemoval(const std::vector<std::string>& removed) {
  for (const auto& thing : removed) fmt::print("Removed {}\n", thing);
  if (removed.empty()) fmt::print("`pagecl install` has written nothing for this user.\n");
  for (const auto& folder : {os::configFolder(), os::stateFolder(), os::cacheFolder()}) {
    if (fs::exists(folder)) fmt::print("Kept your data in {}\n", folder.string());
  }
  if (!removed.empty()) fmt::print("Remove the extension on your browser's extensions page.\n");
}

}  // namespace pagecl::install

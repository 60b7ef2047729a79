#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <optional>

#include "install/browsers.hpp"
#include "install/doctor.hpp"
#include "install/installer.hpp"
#include "install/layout.hpp"
#include "install/ledger.hpp"
#include "install/manifest.hpp"
#include "os/files.hpp"
#include "os/paths.hpp"
#include "os/programs.hpp"
#include "supervisor/release.hpp"

namespace pagecl::install {
namespace {

namespace fs = std::filesystem;

/// A cure that can be pasted, even if this program is not on the PATH.
std::string runInstall(const std::string& options) {
  return fmt::format("Run: {} install {}", os::shellWord(os::executablePath().string()), options);
}

/// Why the program that a manifest names will not serve, if it will not.
std::optional<std::string> hostProblem(const fs::path& host) {
  if (!fs::exists(host)) return "does not exist";
  if (!os::canExecute(host)) return "is not a program that you may run";
  if (fs::equivalent(host, os::executablePath())) return std::nullopt;
  const auto output = os::outputOf({host.string(), "--version"}, std::chrono::seconds(20));
  const auto answer = output.substr(0, std::min<std::size_t>(output.find('\n'), 400));
  if (answer == "pagecl " PAGECL_VERSION) return std::nullopt;
  return fmt::format("answers --version with \"{}\", while this host is {}", answer, PAGECL_VERSION);
}

void checkManifest(Report& report, const std::string& title, Family family, const fs::path& file,
                   const std::string& cure) {
  const auto fault = [&](const std::string& problem) {
    report.fault(fmt::format("{}: the manifest {} {}.", title, file.string(), problem), cure);
  };
  try {
    if (!fs::exists(file)) return fault("is missing");
    const auto manifest = readManifest(family, file);
    if (std::ranges::count(manifest.callers, ourCaller(family)) == 0) {
      return fault(fmt::format("admits another extension: [{}] where PageCL's is {}", fmt::join(manifest.callers, ", "),
                               ourCaller(family)));
    }
    if (const auto problem = hostProblem(manifest.host)) {
      return fault(fmt::format("names {}, which {}", manifest.host.string(), *problem));
    }
    report.ok(fmt::format("{}: {} names {}", title, file.string(), manifest.host.string()));
  } catch (const std::runtime_error& error) {
    fault(fmt::format("is unusable: {}", error.what()));
  }
}

/// The user-data folders that `install --profile` has written to, and that still exist.
std::map<fs::path, Family> customProfiles(Report& report) {
  std::map<fs::path, Family> profiles;
  try {
    const auto ledger = Ledger::load();
    const auto table = browsers();
    for (const auto& file : ledger.files()) {
      const auto profile = file.parent_path().parent_path();
      if (std::ranges::count(table, file, &Browser::userManifest) > 0 || !fs::exists(profile)) continue;
      for (const Family family : {Family::chromium, Family::firefox}) {
        if (file == manifestInProfile(family, profile)) profiles[profile] = family;
      }
    }
  } catch (const std::runtime_error& error) {
    report.fault("Custom profiles cannot be checked.", error.what());
  }
  return profiles;
}

void checkExtension(Report& report) {
  if (const auto mismatch = supervisor::lastMismatch()) {
    report.fault("The last extension that a browser started does not match this host.", *mismatch);
  }
  const auto folder = extensionsOf(os::executablePath());
  if (!folder) return;
  const auto text = os::readFile(*folder / "chromium/manifest.json").value_or("");
  auto manifest = nlohmann::json::parse(text, nullptr, false);
  const auto version = manifest.is_object() ? manifest["version"] : nlohmann::json();
  if (version == PAGECL_VERSION) return report.ok(fmt::format("The extension to load is in {}", folder->string()));
  report.fault(fmt::format("The extension in {} has version {}, and this host {}.", folder->string(), version.dump(),
                           PAGECL_VERSION),
               "Install PageCL again, then reload the extension on the browser's extensions page.");
}

}  // namespace

void checkBrowsers(Report& report) {
  report.section("Browsers");
  const auto table = browsers();
  const auto profiles = customProfiles(report);
  bool anyUsable = !profiles.empty();
  for (const auto& browser : browsersNeededBy(&Browser::isPresent)) {
    // A container's launcher is on the PATH too, so only a profile outside it proves that there is a second build.
    if (browser.containersInUse().empty() || browser.hasProfile() || browser.family == Family::firefox)
      anyUsable = true;
    const std::string cure = runInstall("--browser " + browser.name);
    if (const auto manifest = manifestInUse(browser)) {
      checkManifest(report, browser.title, browser.family, *manifest, cure);
    } else {
      report.fault(browser.title + ": the registry names no manifest.", cure);
    }
  }
  const auto installIn = [](const fs::path& profile) {
    return runInstall("--profile " + os::shellWord(profile.string()));
  };
  for (const auto& [profile, family] : profiles) {
    checkManifest(report, "Profile", family, manifestInProfile(family, profile), installIn(profile));
  }
  for (const auto& profile : unlistedProfiles()) {
    if (profiles.contains(profile)) continue;
    report.note(fmt::format("The browser that keeps its data in {} has no manifest.", profile.string()),
                installIn(profile));
  }

  bool anyContained = false;
  for (const auto& browser : table) {
    for (const auto& kind : browser.containersInUse()) {
      anyContained = true;
      const auto [problem, cure] = browser.containerAdvice(kind);
      anyUsable ? report.note(problem, cure) : report.fault(problem, cure);
    }
  }
  if (!anyUsable && !anyContained) {
    report.fault("No browser was found.", "Install Chromium or Firefox, then run `pagecl install`.");
  }
  checkExtension(report);
}

}  // namespace pagecl::install

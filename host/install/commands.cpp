#include "install/commands.hpp"

#include <CLI/CLI.hpp>
#include <memory>

#include "install/browsers.hpp"
#include "install/doctor.hpp"
#include "install/installer.hpp"
#include "os/drivers.hpp"
#include "os/paths.hpp"
#include "supervisor/log.hpp"

namespace pagecl::install {
namespace {

/// With a `fixtureTime`, it prints a bug report.
void doctor(std::optional<std::chrono::seconds> fixtureTime) {
  Report report(fixtureTime.has_value());
  report.print(fmt::format("PageCL {} at {}\nIts log is in {}", PAGECL_VERSION, os::executablePath().string(),
                           os::stateFolder().string()));
  if (fixtureTime) {
    report.print(os::describeSystem());
    for (const auto& [name, value] : os::driverEnvironment(std::nullopt)) {
      if (value == os::environmentVariable(name.c_str()) && name != "PATH")
        report.print(fmt::format("{}={}", name, value));
    }
  }
  checkBrowsers(report);
  checkComputing(report, fixtureTime);
  // A report is for strangers, and a machine's command names the user and their computers.
  if (!fixtureTime) checkMachines(report);
  if (fixtureTime) {
    // The log file is left out, because it names the sites that the user has visited.
    report.section("The log of this run");
    for (const std::string& line : supervisor::loggedLines()) report.print("  " + line);
  }
  if (report.faults() == 0) return fmt::print("\nNo faults.\n");
  fmt::print("\n{} {}.\n", report.faults(), report.faults() == 1 ? "fault" : "faults");
  throw CLI::RuntimeError(1);
}

}  // namespace

void addCommands(CLI::App& app) {
  struct Options {
    std::vector<std::string> browsers;
    // CLI11 would cut a path at its first space.
    std::vector<std::string> profiles;
    bool settle = false;
    bool report = false;
    int seconds = 120;
  };
  const auto options = std::make_shared<Options>();

  auto* command = app.add_subcommand("install", "Tell your browsers where this program is");
  command->add_option("--browser", options->browsers, "Only this browser; by default, each one that is found")
      ->type_name("NAME")
      ->allow_extra_args(false)
      ->check(CLI::IsMember(browserNames()));
  command->add_option("--profile", options->profiles, "The data folder of a browser, in place of the default one")
      ->type_name("DIR")
      ->allow_extra_args(false);
  addSettlingFlag(*command, options->settle);
  command->callback([options] {
    install({options->browsers, {options->profiles.begin(), options->profiles.end()}, options->settle});
  });

  app.add_subcommand("uninstall", "Remove all that `install` wrote")->callback(uninstall);
  command = app.add_subcommand("doctor", "Check the installation, run a kernel, and give a cure for each fault");
  auto* report =
      command->add_flag("--report", options->report, "Also run the fixtures on each device, for a bug report");
  command->add_option("--seconds", options->seconds, "The time that the fixtures may take in all")
      ->capture_default_str()
      ->check(CLI::Range(1, 86400))
      ->needs(report);
  command->callback(
      [options] { doctor(options->report ? std::optional(std::chrono::seconds(options->seconds)) : std::nullopt); });
}

}  // namespace pagecl::install

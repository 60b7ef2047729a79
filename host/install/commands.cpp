#include "install/commands.hpp"

#include <CLI/CLI.hpp>
#include <memory>

#include "install/browsers.hpp"
#include "install/doctor.hpp"
#include "install/installer.hpp"
#include "os/paths.hpp"

namespace pagecl::install {
namespace {

void doctor() {
  fmt::print("PageCL {} at {}\nIts log is in {}\n", PAGECL_VERSION, os::executablePath().string(),
             os::stateFolder().string());
  Report report;
  checkBrowsers(report);
  checkComputing(report);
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
    bool copy = false;
  };
  const auto options = std::make_shared<Options>();

  auto* command = app.add_subcommand("install", "Tell your browsers where this program is");
  command->add_option("--browser", options->browsers, "Only this browser; by default, each one that is found")
      ->type_name("NAME")
      ->allow_extra_args(false)
      ->check(CLI::IsMember(browserNames()));
  command->add_option("--profile", options->profiles, "A Chromium user-data folder, in place of the default one")
      ->type_name("DIR")
      ->allow_extra_args(false);
  command->add_flag("--copy", options->copy, "Copy PageCL into your data folder first, and register the copy");
  command->callback([options] {
    install({options->browsers, {options->profiles.begin(), options->profiles.end()}, options->copy});
  });

  app.add_subcommand("uninstall", "Remove all that `install` wrote")->callback(uninstall);
  app.add_subcommand("doctor", "Check the installation, run a kernel, and give a cure for each fault")
      ->callback(doctor);
}

}  // namespace pagecl::install

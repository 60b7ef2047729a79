#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <iostream>
#include <string_view>

#include "cli/commands.hpp"
#include "install/commands.hpp"
#include "os/process.hpp"
#include "supervisor/supervisor.hpp"
#include "worker/worker.hpp"

int main(int argc, char** argv) try {
  const std::string_view first = argc > 1 ? argv[1] : "";
  if (first == pagecl::os::workerArgument) pagecl::worker::run();
  // Chromium passes the extension's origin. Firefox passes the manifest's path and the extension's id.
  if (first.starts_with("chrome-extension://") || (argc == 3 && first.ends_with(".json"))) {
    return pagecl::supervisor::run();
  }

  CLI::App app("PageCL gives web pages OpenCL. The browser starts this program; these commands manage it.", "pagecl");
  app.set_version_flag("--version", "pagecl " PAGECL_VERSION);
  app.require_subcommand(0, 1);
  pagecl::install::addCommands(app);
  pagecl::cli::addGrantCommands(app);
  pagecl::cli::addMachineCommands(app, {argv, static_cast<std::size_t>(argc)});
  pagecl::cli::addSetCommand(app);
  pagecl::cli::addDevicesCommand(app);
  pagecl::cli::addReplayCommand(app);
  CLI11_PARSE(app, argc, argv);
  if (argc == 1) std::cout << app.help();
  return EXIT_SUCCESS;
} catch (const std::exception& error) {
  fmt::print(stderr, "pagecl: {}\n", error.what());
  return EXIT_FAILURE;
}

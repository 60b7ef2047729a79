#include <fmt/core.h>

#include <memory>

#include "cli/commands.hpp"
#include "settings/store.hpp"

namespace pagecl::cli {

void addSetCommand(CLI::App& app) {
  const auto typed = std::make_shared<std::pair<std::string, std::string>>();
  CLI::App* command = app.add_subcommand("set", "Change a setting, as the extension's options page does");
  command->add_option("NAME", typed->first, "cpuAsGpu, inject, lane, unsafeBarriers, or a limit such as waitSeconds")
      ->required();
  command->add_option("VALUE", typed->second, "Its new value, such as true, allowed, port or 3600")->required();
  command->callback([typed] {
    settings::Store().update([&](settings::Settings& stored) { applyOption(stored, typed->first, typed->second); });
    fmt::print("{} is {} for new sessions.\n", typed->first, typed->second);
  });
}

}  // namespace pagecl::cli

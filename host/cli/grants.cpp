#include <fmt/core.h>

#include <memory>

#include "cli/commands.hpp"
#include "settings/origin.hpp"
#include "settings/store.hpp"

namespace pagecl::cli {
namespace {

struct Addresses {
  std::string origin;
  std::string top;
};

void decide(const Addresses& typed, settings::Access access) {
  const std::string origin = settings::normaliseOrigin(typed.origin);
  const std::string top = typed.top.empty() ? origin : settings::normaliseOrigin(typed.top);
  settings::Store().update([&](settings::Settings& stored) {
    stored.setAccess(origin, top, access);
    if (stored.decide(origin, top) == access) return;
    throw std::runtime_error(fmt::format("{} or {} is set to \"off\". Change that in PageCL's options.", origin, top));
  });
  fmt::print("{} {} use PageCL{}.\n", origin, access == settings::Access::allow ? "may" : "may not",
             top == origin ? "" : " inside " + top);
}

void addGrantCommand(CLI::App& app, const char* name, const char* description, settings::Access access) {
  const auto typed = std::make_shared<Addresses>();
  CLI::App* command = app.add_subcommand(name, description);
  command->add_option("ORIGIN", typed->origin, "The site, such as https://example.com")->required();
  command->add_option("--top", typed->top, "For a frame: the site that embeds it");
  command->callback([typed, access] { decide(*typed, access); });
}

}  // namespace

void addGrantCommands(CLI::App& app) {
  addGrantCommand(app, "allow", "Let a site compute without asking", settings::Access::allow);
  addGrantCommand(app, "deny", "Refuse a site without asking, and end its sessions", settings::Access::deny);
}

}  // namespace pagecl::cli

#include <fmt/core.h>

#include <memory>

#include "cli/commands.hpp"
#include "settings/origin.hpp"
#include "settings/store.hpp"
#include "supervisor/traces.hpp"

namespace pagecl::cli {
namespace {

struct Addresses {
  std::string origin;
  std::string top;
  std::string machine;
  bool isDefault = false;

  /// The site's origin and the top-level one.
  [[nodiscard]] std::pair<std::string, std::string> normalised() const {
    return {settings::normaliseOrigin(origin), settings::normaliseOrigin(top.empty() ? origin : top)};
  }
};

/// A running browser has no way to hear of a change to the settings until the extension reads them.
void sayWhatRemains() {
  if (settings::Store().load().settings.inject != settings::Inject::allowed) return;
  fmt::print(
      "Only allowed sites get PageCL's scripts. If a browser is running, press PageCL's toolbar button there "
      "once, and then reload the site.\n");
}

void decideMachine(const settings::MachineGrant& grant, const std::string& machine, bool allowed) {
  settings::Store().update([&](settings::Settings& stored) {
    stored.setMachineGrant(machine, grant, allowed);
    if (!allowed || stored.decide(grant.origin, grant.top) != settings::Access::deny) return;
    throw std::runtime_error(fmt::format("{} is blocked. Allow it first, without --machine.", grant.origin));
  });
  fmt::print("{} {} {}{}.\n", grant.origin,
             !allowed          ? "must ask before it uses"
             : grant.isDefault ? "computes by default on"
                               : "may use",
             machine, grant.top == grant.origin ? "" : " inside " + grant.top);
}

void decide(const Addresses& typed, bool namesMachine, settings::Access access) {
  // A lambda cannot capture a structured binding in Clang 14.
  std::string origin;
  std::string top;
  std::tie(origin, top) = typed.normalised();
  if (namesMachine)
    return decideMachine({origin, top, typed.isDefault}, typed.machine, access == settings::Access::allow);
  settings::Store().update([&](settings::Settings& stored) {
    stored.setAccess(origin, top, access);
    if (stored.decide(origin, top) == access) return;
    throw std::runtime_error(fmt::format("{} or {} is set to \"off\". Change that in PageCL's options.", origin, top));
  });
  fmt::print("{} {} use PageCL{}.\n", origin, access == settings::Access::allow ? "may" : "may not",
             top == origin ? "" : " inside " + top);
}

void forget(const Addresses& typed) {
  const auto [origin, top] = typed.normalised();
  supervisor::forgetSite(origin, top);
  fmt::print("PageCL has forgotten {}{}, with its compiled kernels and its lines in the log.\n", origin,
             top == origin ? "" : " inside " + top);
}

CLI::App* addSiteCommand(CLI::App& app, const char* name, const char* description, Addresses& typed) {
  CLI::App* command = app.add_subcommand(name, description);
  command->add_option("ORIGIN", typed.origin, "The site, such as https://example.com")->required();
  command->add_option("--top", typed.top, "For a frame: the site that embeds it");
  return command;
}

void addGrantCommand(CLI::App& app, const char* name, const char* description, settings::Access access) {
  const auto typed = std::make_shared<Addresses>();
  CLI::App* command = addSiteCommand(app, name, description, *typed);
  CLI::Option* machine = command->add_option("--machine", typed->machine, "Decide only on this other machine");
  if (access == settings::Access::allow) {
    command->add_flag("--default", typed->isDefault, "The site computes there unless a page names a machine")
        ->needs(machine);
  }
  command->callback([typed, machine, access] {
    decide(*typed, machine->count() > 0, access);
    if (access == settings::Access::allow) sayWhatRemains();
  });
}

}  // namespace

void addGrantCommands(CLI::App& app) {
  addGrantCommand(app, "allow", "Let a site compute without asking", settings::Access::allow);
  addGrantCommand(app, "deny", "Refuse a site without asking, and end its sessions", settings::Access::deny);
  const auto typed = std::make_shared<Addresses>();
  CLI::App* command =
      addSiteCommand(app, "forget", "Erase all that PageCL keeps of a site, and end its sessions", *typed);
  command->callback([typed] { forget(*typed); });
}

}  // namespace pagecl::cli

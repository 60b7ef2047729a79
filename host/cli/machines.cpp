#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <memory>
#include <nlohmann/json.hpp>

#include "cli/commands.hpp"
#include "cli/user_settings.hpp"
#include "supervisor/log.hpp"
#include "supervisor/machines/command.hpp"
#include "supervisor/machines/listing.hpp"
#include "supervisor/machines/serve.hpp"

namespace pagecl::cli {
namespace {

void addMachine(const settings::Machine& typed) {
  // The same rules as for the settings file.
  settings::Machine machine = settings::parseMachine(toJson(typed));
  const std::string& program = machine.command[0];
  if (program.find(' ') != program.npos && !std::filesystem::exists(program)) {
    throw std::runtime_error("give the command as separate words, without quotes around it.");
  }
  bool isNew = true;
  settings::Store().update([&](settings::Settings& stored) {
    for (settings::Machine& present : stored.machines) {
      if (present.name != machine.name) continue;
      isNew = false;
      machine.sites = present.sites;
      present = machine;
    }
    if (isNew) stored.machines.push_back(machine);
  });
  fmt::print("{0} is {1}. `pagecl doctor` tries it, and `pagecl allow ORIGIN --machine {0}` lets a site use it.\n",
             machine.name, isNew ? "added" : "changed, and keeps its sites");
  if (supervisor::mentionsSrun(machine.command) && !supervisor::prepareCommand(machine).hasWatcher) {
    fmt::print(
        "Its srun is in a script or in quotes, so PageCL cannot cancel a job that is still queued. Such a job ends as "
        "soon as it starts.\n");
  }
}

void removeMachine(const std::string& name) {
  settings::Store().update([&](settings::Settings& stored) {
    supervisor::forgetDevices(stored.requireMachine(name));
    std::erase_if(stored.machines, [&](const settings::Machine& machine) { return machine.name == name; });
  });
  fmt::print("{} is removed, and its sessions end.\n", name);
}

void printMachines() {
  const settings::Settings settings = userSettings();
  if (settings.machines.empty()) fmt::print("There are no other machines. `pagecl machine add` adds one.\n");
  for (const settings::Machine& machine : settings.machines) {
    fmt::print("{}\n  command: {}\n  given back after {} s without work, and given up after {} s of silence\n",
               machine.name, supervisor::showCommand(machine.command), machine.idleSeconds, machine.timeoutSeconds);
    for (const auto& platform : supervisor::rememberedPlatforms(machine)) {
      for (const auto& device : platform.at("devices")) {
        fmt::print("  device: {}\n", supervisor::printable(device.value("name", "")));
      }
    }
    for (const settings::MachineGrant& site : machine.sites) {
      fmt::print("  site: {}{}{}\n", site.origin, site.top == site.origin ? "" : " inside " + site.top,
                 site.isDefault ? " (its default)" : "");
    }
  }
}

}  // namespace

void addMachineCommands(CLI::App& app, std::span<char*> arguments) {
  const auto typed = std::make_shared<settings::Machine>();
  CLI::App* machine = app.add_subcommand("machine", "Manage other machines that pages may compute on");
  machine->require_subcommand(1);

  CLI::App* command = machine->add_subcommand("add", "Add a machine, or change one: add NAME -- COMMAND...");
  command->add_option("--idle", typed->idleSeconds, "End a session after this many seconds without work")
      ->capture_default_str();
  command->add_option("--timeout", typed->timeoutSeconds, "Give up after this many seconds of silence")
      ->capture_default_str();
  command->add_option("NAME", typed->name, "The name that pages use, such as lab")->required();
  command->add_option("COMMAND", typed->command, "Such as: ssh -T gpu.example.edu pagecl serve --stdio")->required();
  command->callback([typed, arguments] {
    // CLI11 reads a word in square brackets as a list, and Slurm's constraints have that form.
    const auto dashes = std::find(arguments.begin(), arguments.end(), std::string_view("--"));
    if (dashes == arguments.end()) throw std::runtime_error("put -- between the machine's name and its command.");
    typed->command.assign(dashes + 1, arguments.end());
    addMachine(*typed);
  });

  machine->add_subcommand("list", "Show each machine, with its devices and its sites")->callback(printMachines);
  command = machine->add_subcommand("remove", "Remove a machine, and end its sessions");
  command->add_option("NAME", typed->name, "The machine")->required();
  command->callback([typed] { removeMachine(typed->name); });

  command = app.add_subcommand("serve", "Compute for another computer; a machine's command ends in this");
  command->add_flag("--stdio")->description("Speak on standard input and output")->required();
  command->callback([] { throw CLI::RuntimeError(supervisor::serveLink()); });
}

}  // namespace pagecl::cli

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "install/doctor.hpp"
#include "settings/store.hpp"
#include "supervisor/client.hpp"
#include "supervisor/log.hpp"
#include "supervisor/machines/command.hpp"

namespace pagecl::install {
namespace {

using supervisor::printable;

/// All devices share one session, so that a cluster runs one job.
void probeMachine(Report& report, const settings::Machine& machine) {
  supervisor::Client client(machine);
  client.setDeadline(std::chrono::steady_clock::now() + std::chrono::minutes(2));
  for (const std::string& fault : client.driverFaults())
    report.fault("A driver there does not load.", printable(fault));
  int probes = 0;
  for (const auto& platform : client.call({"describe"})) {
    for (const auto& device : platform.at("devices")) runProbe(report, client, device, probes++);
  }
  if (probes > 0) return;
  report.fault(fmt::format("{} has no OpenCL device.", machine.name),
               "Run `pagecl doctor` there. On a cluster, ask srun for a GPU, as with --gres=gpu:1.");
}

void checkMachine(Report& report, const settings::Machine& machine) {
  report.section(fmt::format("The machine {}: {}", machine.name, supervisor::showCommand(machine.command)));
  const std::size_t linesBefore = supervisor::loggedLines().size();
  try {
    probeMachine(report, machine);
  } catch (const supervisor::StillQueued&) {
    report.note(
        fmt::format("Its job was still in the queue after {} s, so no kernel was tried.", machine.timeoutSeconds),
        "None is needed if the cluster is busy. A page waits for as long as it takes.");
  } catch (const std::exception& error) {
    report.fault(fmt::format("{} cannot be used.", machine.name), printable(error.what()));
    const std::vector<std::string>& lines = supervisor::loggedLines();
    for (std::size_t index = linesBefore; index < lines.size(); ++index) report.print("         " + lines[index]);
  }
}

}  // namespace

void checkMachines(Report& report) {
  const settings::Loaded loaded = settings::Store().load();
  for (const settings::Machine& machine : loaded.settings.machines) checkMachine(report, machine);
}

}  // namespace pagecl::install

#include "supervisor/machines/diagnosis.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <vector>

#include "os/advice.hpp"

namespace pagecl::supervisor {
namespace {

struct Symptom {
  /// Any one of these in the command's standard error.
  std::vector<std::string_view> signs;
  std::string message;
};

constexpr const char* pageclIsMissing =
    "has no pagecl where its command looks for it. Install PageCL there, and give its full path in the command, since "
    "ssh starts commands with a short PATH.";

std::optional<Closed> firstMatch(const std::vector<Symptom>& symptoms, std::string_view machine,
                                 std::string_view printed) {
  const auto isPrinted = [&](std::string_view sign) { return printed.find(sign) != printed.npos; };
  for (const auto& [signs, message] : symptoms) {
    if (std::any_of(signs.begin(), signs.end(), isPrinted)) return machineError(machine, message);
  }
  return std::nullopt;
}

}  // namespace

Closed machineError(std::string_view machine, std::string_view rest, const char* name) {
  return {name, fmt::format("The machine \"{}\" {}", machine, rest)};
}

std::optional<Closed> diagnoseJob(std::string_view machine, std::string_view printed) {
  static const std::vector<Symptom> symptoms{
      {{"DUE TO TIME LIMIT"},
       "ended the job at its time limit. Open a new session, or give srun a longer --time in the machine's command."},
      {{"DUE TO PREEMPTION"}, "gave the job's node to a job of higher priority. Open a new session."},
      {{"oom-kill", "oom_kill", "Out Of Memory", "exceeded memory limit"},
       "ended the job because it used too much memory. Give srun a larger --mem in the machine's command."},
      {{"CANCELLED AT", "has been revoked", "Job/step already completing"},
       "lost its job, which was cancelled in Slurm. Open a new session."},
  };
  return firstMatch(symptoms, machine, printed);
}

Closed diagnoseEnd(std::string_view machine, bool isJob, std::optional<int> status) {
  constexpr int sshFailed = 255;
  if (status == sshFailed)
    return machineError(machine, "has lost its ssh connection. Check your network, and open a new session.");
  // Slurm's own notice is lost if the job's process ends first.
  if (isJob)
    return machineError(machine,
                        "lost its job, which was cancelled in Slurm or reached its time limit. Open a new session, or "
                        "give srun a longer --time in the machine's command.");
  return machineError(machine, "has closed the link. PageCL's log may say why. Open a new session.");
}

Closed diagnoseStart(std::string_view machine, std::string_view printed, std::optional<int> status) {
  static const std::vector<Symptom> symptoms{
      {{"HOST IDENTIFICATION HAS CHANGED"},
       "has another host key than the one that ssh knows. Ask its administrator why, and only then remove the old key "
       "with ssh-keygen -R."},
      {{"Host key verification failed"},
       "has a host key that ssh does not know yet. Log in once with ssh from a terminal, and check and accept the "
       "key."},
      {{"Permission denied (", "Too many authentication failures"},
       std::string("needs a password or another key, and PageCL cannot type one. ") + os::advice::avoidPassword},
      {{"getsockname failed: Not a socket"},
       "has ControlMaster in its ssh options, which Windows's ssh lacks. Add -oControlPath=none to its command."},
      {{"Could not resolve hostname", "ssh: connect to host", "kex_exchange_identification", "during banner exchange"},
       "cannot be reached by ssh. Check its host name, your network and your VPN."},
      {{"Timeout, server "},
       "has gone silent, so the link is taken for dead. Check your network, and open a new session."},
      {{"Unable to allocate resources", "srun: error: Invalid", "srun: unrecognized option"},
       "refused the job. Check srun's options in the machine's command; `pagecl doctor` shows what Slurm says."},
      {{"srun: not found", "srun: command not found", "srun: Command not found", "srun: No such file"},
       "has no srun where its command looks for it. Give srun's full path in the command."},
      {{"error while loading shared libraries", "version `GLIBC"},
       "has a pagecl that lacks a library. Install PageCL's tarball there, which needs only glibc 2.28; `pagecl "
       "doctor` names the library."},
      {{"error: execve()", "pagecl: Command not found"}, pageclIsMissing},
  };
  if (auto found = diagnoseJob(machine, printed)) return *found;
  if (auto found = firstMatch(symptoms, machine, printed)) return *found;
  // That is how every POSIX shell says that it has found no such program.
  if (status == 127) return machineError(machine, pageclIsMissing);
  return machineError(machine,
                      "has a command that ended before PageCL answered. It must end in `pagecl serve --stdio`; "
                      "`pagecl doctor` shows what it prints.");
}

}  // namespace pagecl::supervisor

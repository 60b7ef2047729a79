// Why a machine's command has ended. A page reads these messages, so none quotes the command or what it has printed,
// which name the user and their computers. The log and `pagecl doctor` show both.
#pragma once

#include <optional>
#include <string_view>

#include "supervisor/closed.hpp"

namespace pagecl::supervisor {

/// For a command that ended before PageCL spoke. `printed` is its standard error, and `status` its exit status.
Closed diagnoseStart(std::string_view machine, std::string_view printed, std::optional<int> status);

/// What Slurm has said about ending the job, if anything.
std::optional<Closed> diagnoseJob(std::string_view machine, std::string_view printed);

/// For a link that has closed with no word on why.
Closed diagnoseEnd(std::string_view machine, bool isJob, std::optional<int> status);

/// An error whose message starts with the machine's name. `rest` goes on with its verb.
Closed machineError(std::string_view machine, std::string_view rest, const char* name = sessionLost);

}  // namespace pagecl::supervisor

// What a page is told of the machines that its site may use. Listing runs no command: each session leaves a record of
// its machine's devices, and the list is made from those.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string_view>

#include "settings/settings.hpp"

namespace pagecl::supervisor {

/// `reply` is the text of the machine's reply to `describe`. One that is malformed, or cannot be stored, is only
/// logged.
void rememberDevices(const settings::Machine& machine, std::string_view reply);

/// The platforms that the machine's last session had, or null if it has had none with its present command.
nlohmann::json rememberedPlatforms(const settings::Machine& machine);

void forgetDevices(const settings::Machine& machine);

/// The answer to `listMachines`.
nlohmann::json listMachines(const settings::Settings& settings, const nlohmann::json& request);

}  // namespace pagecl::supervisor

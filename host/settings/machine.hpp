// Another machine that pages may compute on, and the sites that may do so.
//
// The grants stand with their machine and not in "sites", because a release that knows no machines rewrites that list
// without the fields that it does not know.
#pragma once

#include <cstdint>
#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace pagecl::settings {

/// Lets `origin` use a machine in tabs whose top-level origin is `top`. Both are normalised.
struct MachineGrant {
  std::string origin;
  std::string top;
  /// The site's sessions run there unless the page names a machine.
  bool isDefault = false;
};

struct Machine {
  std::string name;
  /// A program and its arguments. Its standard input and output lead to `pagecl serve --stdio`.
  std::vector<std::string> command;
  /// A session that has had nothing to do for this long is ended.
  std::uint64_t idleSeconds = 600;
  /// Each end gives up when it has heard nothing of the other for this long.
  std::uint64_t timeoutSeconds = 30;
  std::vector<MachineGrant> sites;

  /// The site's grant for this machine, or null.
  [[nodiscard]] const MachineGrant* grantOf(std::string_view origin, std::string_view top) const;
};

/// Pages choose the names that they ask for, and the prompt shows them, so a name can hold no sentence.
bool isMachineName(std::string_view name);

// The readers throw `std::invalid_argument`, naming the field.
void respellMachine(nlohmann::json& entry);
Machine parseMachine(const nlohmann::json& entry);
MachineGrant parseMachineGrant(const nlohmann::json& entry);

nlohmann::json toJson(const Machine& machine);

}  // namespace pagecl::settings

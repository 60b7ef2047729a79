// What the user has decided: grants, limits, confinement and other machines.
#pragma once

#include <cstdint>
#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "os/confinement.hpp"
#include "settings/machine.hpp"

namespace pagecl::settings {

inline constexpr int formatVersion = 1;

/// `ask` is the absence of a decision. `off` denies, and also keeps the extension's scripts out of the site.
enum class Access : std::uint8_t { ask, allow, deny, off };
enum class Lane : std::uint8_t { automatic, port };
/// The sites whose pages get the extension's scripts: all but those that are `off`, or only those that are allowed.
enum class Inject : std::uint8_t { everywhere, allowed };
using os::ConfinementMode;

/// A decision on `origin` in tabs whose top-level origin is `top`. Both are normalised.
struct Site {
  std::string origin;
  std::string top;
  Access access = Access::ask;
  bool isolate = false;
};

struct Limits {
  std::uint64_t memoryBytes = 32ULL << 30;
  std::uint64_t objects = 1U << 20;
  std::uint64_t sourceBytes = 16U << 20;
  std::uint64_t queuedCommands = 1U << 20;
  std::uint64_t sessionsPerOrigin = 32;
  std::uint64_t blockingSeconds = 120;
  std::uint64_t waitSeconds = 900;
  std::uint64_t cacheBytes = 512U << 20;
};

struct Confinement {
  ConfinementMode mode = ConfinementMode::required;
  std::vector<std::string> read;
  std::vector<std::string> write;
};

struct Settings {
  std::vector<Site> sites;
  Lane lane = Lane::automatic;
  Limits limits;
  Confinement confinement;
  Inject inject = Inject::everywhere;
  /// A WebCL page that asks for a GPU, on a machine without one, gets the CPU.
  bool cpuAsGpu = false;
  /// Programs with barriers are built even for a driver that is known to miscompile them.
  bool unsafeBarriers = false;
  std::vector<Machine> machines;

  /// `allow`, `deny` or `ask`. A grant holds only for its own pair of origins; a refusal of a site also covers its
  /// frames elsewhere and the frames inside it.
  [[nodiscard]] Access decide(std::string_view origin, std::string_view top) const;
  /// Replaces the decision on the site's pair of origins. Any but `allow` also takes back its machines.
  void set(const Site& site);
  /// Like `set`, but changes only the access, and keeps the site's choice of isolation.
  void setAccess(const std::string& origin, const std::string& top, Access access);

  /// `findMachine` and `defaultMachine` give null if there is no such machine.
  [[nodiscard]] const Machine* findMachine(std::string_view name) const;
  [[nodiscard]] const Machine* defaultMachine(std::string_view origin, std::string_view top) const;
  /// `requireMachine` and `setMachineGrant` throw `std::invalid_argument` if there is no such machine.
  [[nodiscard]] const Machine& requireMachine(std::string_view name) const;
  /// Gives or takes back a site's grant for a machine.
  void setMachineGrant(std::string_view name, const MachineGrant& grant, bool allowed);
};

// The readers throw `std::invalid_argument`, naming the field.
/// Gives the keys of a hand-written file their right spelling, as `respellKeys` does.
void respellSettings(nlohmann::json& document);
Settings parseSettings(const nlohmann::json& document);
/// The normalised `origin` and `top` of an entry.
std::pair<std::string, std::string> parseOrigins(const nlohmann::json& entry);
Site parseSite(const nlohmann::json& entry);
/// Changes each of `lane`, `inject`, `cpuAsGpu`, `unsafeBarriers` and the `limits` that is present in `options`.
void applyOptions(Settings& settings, const nlohmann::json& options);
/// Changes one option or limit, given its name and its value as they were typed on a command line.
void applyOption(Settings& settings, std::string_view name, std::string_view value);

nlohmann::json toJson(const Settings& settings);
/// Raises each limit that is higher in `wanted`, and tells whether there was any.
bool raiseLimits(Limits& limits, const Limits& wanted);
std::string_view nameOf(Lane lane);
std::string_view nameOf(ConfinementMode mode);

}  // namespace pagecl::settings

// Whether one document may compute, from its hello until its session ends.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string>

#include "settings/store.hpp"

namespace pagecl::supervisor {

/// Each member function throws `Closed` once the site has been refused.
class Grant {
 public:
  Grant(settings::Store store, const nlohmann::json& hello);

  /// False while the user has yet to decide.
  [[nodiscard]] bool isGiven() const { return once_ || stored_; }
  /// Whether compiled kernels must end with the session. A private window stores nothing. A frame that is allowed only
  /// once has no entry in the settings, by which forgetting its site would find the cache on every system.
  [[nodiscard]] bool isFleeting() const { return private_ || (origin_ != top_ && !stored_); }
  /// The mark of the kernel cache, as the site's storage holds it.
  [[nodiscard]] const std::optional<std::string>& cacheMark() const { return cacheMark_; }
  /// The session was refused because the settings no longer have the site.
  [[nodiscard]] bool isForgotten() const;
  void answer(const std::string& decision);
  /// Takes up what other processes have written to the settings.
  void refresh();

  [[nodiscard]] const std::string& origin() const { return origin_; }
  [[nodiscard]] const std::string& top() const { return top_; }
  /// The machine that the page has named, or else the site's default. It is empty for this computer.
  [[nodiscard]] const std::string& machineName() const { return machine_; }
  [[nodiscard]] const settings::Settings& settings() const { return settings_; }

 private:
  [[nodiscard]] bool isStored() const;
  void load();
  void judge();
  void remember(settings::Access access);
  [[noreturn]] void refuse() const;

  settings::Store store_;
  std::string origin_;
  std::string top_;
  std::string machine_;
  std::optional<std::string> cacheMark_;
  bool once_;
  bool private_;
  bool stored_ = false;
  std::string stamp_;
  settings::Settings settings_;
};

}  // namespace pagecl::supervisor

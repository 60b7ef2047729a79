// Paths name the user, and a worker's native code can read every path that its process holds. So a worker gets a mount
// namespace of its own, in which the user's folders have neutral names, or aliases.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "os/confinement.hpp"
#include "os/environment.hpp"

namespace pagecl::os {

/// Whether this system lets an ordinary program make a mount namespace. Ubuntu's AppArmor and some containers do not.
bool canMakeAliases();

class Aliases {
 public:
  /// Chooses the aliases for a worker, and writes them into its `environment`. It chooses none where it cannot.
  Aliases(const Sandbox& sandbox, Environment& environment);

  /// For the new process, before it runs `program`: gives the aliases their meaning, or throws.
  void enter() const;

  /// This program, by its alias if it has one.
  [[nodiscard]] const std::filesystem::path& program() const { return program_; }
  /// Each alias, and the path that it stands for.
  [[nodiscard]] std::map<std::string, std::string> meanings() const;

 private:
  struct Folder {
    std::filesystem::path real;
    std::filesystem::path alias;
    bool isUsed = false;
  };
  /// A copy of an .icd file, which names the library by its alias.
  struct Registration {
    std::filesystem::path real;
    std::filesystem::path alias;
    std::string library;
  };

  std::string aliasOf(const std::filesystem::path& path);
  void copyRegistrations(std::string& vendors);
  void keepVisible(const std::filesystem::path& path);

  Sandbox sandbox_;
  /// A path gets its alias from the first of these folders that holds it. The last one is the home folder.
  std::vector<Folder> folders_;
  std::vector<Registration> registrations_;
  std::filesystem::path program_ = "/proc/self/exe";
  /// The folder of all homes, which is covered so that a name cannot be found by guessing. It is empty if it must stay.
  std::filesystem::path homes_;
};

/// Opens `file`, which lies at `path`, again so that /proc does not show that path. Failing that, it returns `file`.
Handle withoutPath(Handle file, const std::filesystem::path& path);

}  // namespace pagecl::os

// Everything that `install` creates goes through the ledger, which is how `uninstall` can undo it exactly.
#pragma once

#include <filesystem>
#include <set>
#include <string_view>
#include <vector>

namespace pagecl::install {

class Ledger {
 public:
  /// Reads the user's ledger, which is empty before the first `install`. Throws if it is damaged.
  static Ledger load();

  void write(const std::filesystem::path& file, std::string_view text);
  /// Copies a file, with its permissions. A process that is running the old one is not disturbed.
  void copy(const std::filesystem::path& source, const std::filesystem::path& file);
  void link(const std::filesystem::path& target, const std::filesystem::path& file);

  /// Removes every file, then each created folder that is left empty. Returns the files that it removed.
  std::vector<std::filesystem::path> removeAll();

  [[nodiscard]] const std::set<std::filesystem::path>& files() const { return files_; }

 private:
  /// Enters a file and makes its folder. It runs before the file is written, so a failure leaves nothing unlisted.
  void enter(const std::filesystem::path& file);
  void save() const;

  std::set<std::filesystem::path> files_;
  std::set<std::filesystem::path> folders_;
};

}  // namespace pagecl::install

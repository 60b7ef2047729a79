// The settings file. Any number of processes may read and change it at once. One that cannot be understood grants
// nothing, and is never written over.
#pragma once

#include <filesystem>
#include <functional>
#include <string>

#include "settings/settings.hpp"

namespace pagecl::settings {

struct Loaded {
  /// The defaults if the file is missing or unusable.
  Settings settings;
  /// Why the file is unusable, with the cure; or empty.
  std::string error;
};

class Store {
 public:
  /// The user's own settings.
  Store();
  explicit Store(std::filesystem::path path) : path_(std::move(path)) {}

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  [[nodiscard]] Loaded load() const;
  /// Applies a change to the newest content. If the file is unusable or `change` throws, this throws and the file
  /// stays as it was.
  void update(const std::function<void(Settings&)>& change) const;

 private:
  std::filesystem::path path_;
};

}  // namespace pagecl::settings

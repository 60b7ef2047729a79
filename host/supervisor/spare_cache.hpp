// A folder that lasts as long as one session. Its name is a number, which tells nothing of the site.
#pragma once

#include <filesystem>

#include "os/files.hpp"

namespace pagecl::supervisor {

class SpareCache {
 public:
  /// Reserves a path, where nothing is yet. Throws `std::system_error`.
  SpareCache();
  ~SpareCache();
  SpareCache(const SpareCache&) = delete;
  SpareCache& operator=(const SpareCache&) = delete;

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

 private:
  /// Holds the lock with the folder's number, which keeps other sessions from taking or sweeping the folder.
  os::Locks locks_;
  std::filesystem::path path_;
};

/// Removes the folders of sessions that were killed.
void sweepSpareCaches() noexcept;

}  // namespace pagecl::supervisor

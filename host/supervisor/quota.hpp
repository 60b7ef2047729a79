// An origin's share of the machine, which all of its supervisors keep to: a number of sessions, and a cache.
#pragma once

#include <chrono>
#include <cstdint>
#include <future>
#include <optional>
#include <string_view>

#include "os/files.hpp"
#include "os/worker_cache.hpp"
#include "settings/settings.hpp"
#include "supervisor/spare_cache.hpp"

namespace pagecl::supervisor {

class Quota {
 public:
  /// Throws `Closed` if the origin has all the sessions that it may have, or if its cache cannot be written. A
  /// `fleeting` session gets a cache of its own, which ends with it. A page's session has the `mark` that the site's
  /// storage holds, and gets nothing from a cache with another mark.
  Quota(std::string_view origin, std::string_view top, const settings::Limits& limits, bool fleeting = false,
        const std::optional<std::string>& mark = std::nullopt);
  /// Empties a cache that is over its limit, or half full and no longer in use. The worker must have ended.
  ~Quota();
  Quota(const Quota&) = delete;
  Quota& operator=(const Quota&) = delete;

  [[nodiscard]] const os::CacheFolders& cache() const { return cache_; }
  /// The variables that lead a worker to the cache.
  [[nodiscard]] const os::Environment& cacheVariables() const { return cacheVariables_; }
  /// What the site must store to get this cache again, if that has changed.
  [[nodiscard]] const std::optional<std::string>& newMark() const { return newMark_; }
  void setCacheLimit(std::uint64_t bytes) { cacheBytes_ = bytes; }
  /// Measures the cache now and then, and throws `Closed` if it is over its limit.
  void checkCache();
  /// After a worker's death: says what is wrong with the cache, if anything, and mends what it can.
  [[nodiscard]] std::optional<std::string> diagnoseCache() const;

 private:
  [[nodiscard]] bool claim(const std::filesystem::path& cache, const std::string& mark);

  std::optional<os::Locks> locks_;
  std::uint64_t firstLock_;
  std::optional<SpareCache> spare_;
  os::CacheFolders cache_;
  os::Environment cacheVariables_;
  std::optional<std::string> newMark_;
  std::future<bool> firstCheck_;
  std::uint64_t cacheBytes_;
  std::chrono::steady_clock::time_point nextMeasure_;
  bool overflowed_ = false;
};

}  // namespace pagecl::supervisor

// An origin's share of the machine, which all of its supervisors keep to: a number of sessions, and a cache.
#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <string_view>

#include "os/files.hpp"
#include "settings/settings.hpp"

namespace pagecl::supervisor {

class Seat {
 public:
  /// Throws `Closed` if the origin has all the sessions that it may have.
  Seat(std::string_view origin, std::string_view top, const settings::Limits& limits);
  /// Empties a cache that is over its limit, or half full and no longer in use. The worker must have ended.
  ~Seat();
  Seat(const Seat&) = delete;
  Seat& operator=(const Seat&) = delete;

  [[nodiscard]] const std::filesystem::path& cache() const { return cache_; }
  /// Measures the cache now and then, and throws `Closed` if it is over its limit.
  void checkCache();

 private:
  os::Locks locks_;
  std::uint64_t firstLock_;
  std::filesystem::path cache_;
  std::uint64_t cacheBytes_;
  std::chrono::steady_clock::time_point nextMeasure_;
  bool overflowed_ = false;
};

}  // namespace pagecl::supervisor

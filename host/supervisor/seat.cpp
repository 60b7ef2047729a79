#include "supervisor/seat.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "os/paths.hpp"
#include "supervisor/closed.hpp"
#include "supervisor/kernel_cache.hpp"

namespace pagecl::supervisor {
namespace {

constexpr std::uint64_t locksPerOrigin = 65536;
constexpr std::chrono::seconds shortestPause(1);
constexpr std::chrono::seconds longestPause(20);
/// Keeps the measuring of a cache to a small share of one core.
constexpr int pausePerMeasure = 400;

/// Each origin has a range of locks, so no file lists the origins that have run.
std::uint64_t firstLockOf(std::string_view origin) {
  return (std::hash<std::string_view>()(origin) >> 18) * locksPerOrigin;
}

}  // namespace

Seat::Seat(std::string_view origin, std::string_view top, const settings::Limits& limits)
    : locks_(os::stateFolder() / "sessions.lock"),
      firstLock_(firstLockOf(origin)),
      cache_(os::cacheFolder() / "kernels" / cacheName(origin, top)),
      cacheBytes_(limits.cacheBytes),
      nextMeasure_(std::chrono::steady_clock::now() + shortestPause) {
  for (std::uint64_t seat = 0; !locks_.tryTake(firstLock_ + seat);) {
    if (++seat < limits.sessionsPerOrigin) continue;
    throw Closed(overLimit, fmt::format("{} already has {} sessions, the most that it may have. Close one of its tabs, "
                                        "or raise sessionsPerOrigin in PageCL's options.",
                                        origin, limits.sessionsPerOrigin));
  }
  os::createPrivateFolder(cache_);
}

Seat::~Seat() {
  if (overflowed_ || (!locks_.othersHoldAny(firstLock_, locksPerOrigin) && isLargerThan(cache_, cacheBytes_ / 2))) {
    emptyFolder(cache_);
  }
}

void Seat::checkCache() {
  using Clock = std::chrono::steady_clock;
  const auto start = Clock::now();
  if (start < nextMeasure_) return;
  overflowed_ = isLargerThan(cache_, cacheBytes_);
  const auto end = Clock::now();
  nextMeasure_ = end + std::clamp<Clock::duration>((end - start) * pausePerMeasure, shortestPause, longestPause);
  if (!overflowed_) return;
  throw Closed(sessionLost, fmt::format("This site's kernel cache grew past {} bytes and is being emptied. Open a new "
                                        "session, or raise cacheBytes in PageCL's options.",
                                        cacheBytes_));
}

}  // namespace pagecl::supervisor

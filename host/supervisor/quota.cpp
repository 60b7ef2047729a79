#include "supervisor/quota.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "os/advice.hpp"
#include "os/paths.hpp"
#include "supervisor/closed.hpp"
#include "supervisor/kernel_cache.hpp"
#include "supervisor/nonce.hpp"

namespace pagecl::supervisor {
namespace {

constexpr std::uint64_t locksPerOrigin = 65536;
constexpr std::chrono::seconds shortestPause(1);
constexpr std::chrono::seconds longestPause(20);
/// Keeps the measuring of a cache to a small share of one core.
constexpr int pausePerMeasure = 400;

/// PoCL writes about 1 MiB of preprocessed source for even the smallest build.
constexpr std::size_t roomForBuild = 4 << 20;

/// Each origin has a range of locks, so no file lists the origins that have run.
std::uint64_t firstLockOf(std::string_view origin) {
  return (std::hash<std::string_view>()(origin) >> 18) * locksPerOrigin;
}

bool keepsMoreThan(const os::CacheFolders& cache, std::uint64_t limit) {
  return std::ranges::any_of(os::lastingFolders(cache), [&](const auto& one) { return isLargerThan(one, limit); });
}

std::string explainStorage(const std::system_error& error) {
  return os::withoutHome(
      fmt::format("PageCL has nowhere to keep compiled kernels: {}. {}", error.what(), os::advice::mendCacheFolder));
}

}  // namespace

Quota::Quota(std::string_view origin, std::string_view top, const settings::Limits& limits, bool fleeting,
             const std::optional<std::string>& mark)
    : firstLock_(firstLockOf(origin)),
      cacheBytes_(limits.cacheBytes),
      nextMeasure_(std::chrono::steady_clock::now() + shortestPause) {
  try {
    const os::Locks& locks = locks_.emplace(os::stateFolder() / "sessions.lock");
    std::uint64_t lock = firstLock_;
    while (!locks.tryTake(lock)) {
      if (++lock < firstLock_ + limits.sessionsPerOrigin) continue;
      throw Closed(overLimit,
                   fmt::format("{} already has {} sessions, the most that it may have. Close one of its tabs, "
                               "or raise \"Sessions of a site\" in PageCL's options (sessionsPerOrigin).",
                               origin, limits.sessionsPerOrigin));
    }
    const std::filesystem::path& spare = spare_.emplace().path();
    cache_ = {cachesFolder() / cacheName(origin, top), spare};
    if (fleeting || (mark && !claim(cache_.main, *mark))) cache_.main = spare;
    cacheVariables_ = os::prepareCache(cache_);
    os::requireRoom(cache_.main, roomForBuild);
    if (newMark_) os::replaceFile(markFile(cache_.main), *newMark_);
  } catch (const std::system_error& error) {
    throw Closed(sessionLost, explainStorage(error));
  }
  // A cache of 1,000 programs takes a tenth of a second to check, so that goes on while the worker starts. Should a
  // driver reach a bad file first, `diagnoseCache` names it.
  firstCheck_ = std::async(std::launch::async, removeTruncatedFiles, cache_.main);
}

/// A site that has lost the mark has had its data cleared, and must not know its visitor again by what is compiled. So
/// the cache starts anew. That cannot happen under other sessions, and this returns false while there are any.
bool Quota::claim(const std::filesystem::path& cache, const std::string& mark) {
  if (os::readFile(markFile(cache)) == mark) return true;
  if (locks_->othersHoldAny(firstLock_, locksPerOrigin)) return false;
  removeCache(cache);
  newMark_ = makeNonce();
  return true;
}

Quota::~Quota() {
  if (overflowed_ || (!locks_->othersHoldAny(firstLock_, locksPerOrigin) && keepsMoreThan(cache_, cacheBytes_ / 2))) {
    for (const auto& folder : os::lastingFolders(cache_)) emptyFolder(folder);
  }
}

std::optional<std::string> Quota::diagnoseCache() const {
  if (removeTruncatedFiles(cache_.main))
    return "A compiled kernel in PageCL's cache was damaged, and has been removed.";
  try {
    os::requireRoom(std::filesystem::exists(cache_.main) ? cache_.main : cache_.spare, roomForBuild);
    return std::nullopt;
  } catch (const std::system_error& error) {
    return explainStorage(error);
  }
}

void Quota::checkCache() {
  using Clock = std::chrono::steady_clock;
  const auto start = Clock::now();
  if (start < nextMeasure_) return;
  overflowed_ = keepsMoreThan(cache_, cacheBytes_) || isLargerThan(cache_.spare, cacheBytes_);
  const auto end = Clock::now();
  nextMeasure_ = end + std::clamp<Clock::duration>((end - start) * pausePerMeasure, shortestPause, longestPause);
  if (!overflowed_) return;
  throw Closed(sessionLost,
               fmt::format("This site's kernel cache grew past {:.6g} MiB and is being emptied. Open a new "
                           "session, or raise \"Compiled kernels kept for a site\" in PageCL's options (cacheBytes).",
                           static_cast<double>(cacheBytes_) / (1 << 20)));
}

}  // namespace pagecl::supervisor

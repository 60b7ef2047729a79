// Feeds a session from both lanes. It spins briefly after each exchange, since the next tends to follow at once, and
// otherwise sleeps, since a CPU device needs the cores.
#pragma once

#include <chrono>
#include <optional>

#include "session/session.hpp"
#include "settings/settings.hpp"
#include "worker/lanes.hpp"
#include "worker/thread_builder.hpp"
#include "worker/watchdog.hpp"

namespace pagecl::worker {

inline session::Limits sessionLimits(const settings::Limits& limits) {
  return {limits.memoryBytes, limits.objects, limits.sourceBytes, limits.queuedCommands};
}

class Loop {
 public:
  Loop(Port& port, os::Handle handles, bool check, std::chrono::seconds waitLimit, const std::filesystem::path& cache,
       session::Options options);

  /// Ends by an exception, or by ending the process.
  [[noreturn]] void run();

 private:
  using Clock = std::chrono::steady_clock;

  [[nodiscard]] bool accepts(wire::Lane lane) const;
  bool step();
  void raiseLimits(const settings::Limits& limits);
  void doHousekeeping();
  [[nodiscard]] std::optional<Clock::duration> sleepLength(Clock::time_point now) const;

  Port& port_;
  std::chrono::seconds waitLimit_;
  Lanes lanes_;
  ThreadBuilder builder_;
  session::Session session_;
  Watchdog watchdog_;
  session::Status reported_;
  Clock::time_point lastExchange_ = Clock::now();
  /// When to check the time limit, send printed text and report the status. Unset if nothing has happened since the
  /// last time.
  std::optional<Clock::time_point> housekeepingDue_;
  std::uint64_t repliesAtHousekeeping_ = 0;
};

}  // namespace pagecl::worker

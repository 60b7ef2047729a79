// A worker, seen from outside. Once it is ready it runs the page's code, so nothing that it sends is believed.
#pragma once

#include <array>
#include <chrono>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "os/process.hpp"
#include "settings/settings.hpp"
#include "supervisor/quota.hpp"
#include "wire/packet.hpp"
#include "wire/stream.hpp"

namespace pagecl::supervisor {

class WorkerProcess {
 public:
  using Interests = std::array<os::Interest, 3>;

  /// Returns once the worker is confined and has loaded the drivers. Throws `Closed`, as `receive` does when the worker
  /// has ended. Loading may take `longestLoad`, or else as long as a wait for a kernel.
  WorkerProcess(const settings::Settings& settings, const Quota& quota, bool check,
                std::optional<std::chrono::seconds> longestLoad = std::nullopt);

  /// A message for each driver that did not load, with the cure.
  [[nodiscard]] const std::vector<std::string>& driverFaults() const { return driverFaults_; }

  /// Passes on each limit that is now higher, so that an error's advice holds for the session that gave the error. A
  /// lower limit waits for the next session. Returns whether any was higher.
  bool raiseLimits(const settings::Limits& wanted);
  [[nodiscard]] const settings::Limits& limits() const { return limits_; }

  void send(std::string_view packet);
  [[nodiscard]] std::size_t queuedBytes() const { return outbox_.size(); }
  /// The next frame or status.
  std::optional<wire::Packet> receive();
  /// Hands over the shared file.
  void share(const os::Handle& file);
  void shareStripe(const os::Handle& file) { os::sendHandles(child_.link().handles, {&file}); }

  /// What to wait for, and what to call after each wait. The wait must be short, so that a death is noticed.
  [[nodiscard]] Interests interests(bool read) const;
  void attend(const Interests& happened);
  /// Waits for `interests` and then calls `attend`, for a caller with nothing else to wait for.
  void pause();

 private:
  std::optional<wire::Packet> nextPacket();
  void logErrors();
  [[nodiscard]] std::string explainExit();

  const Quota& quota_;
  os::Child child_;
  settings::Limits limits_;
  wire::Inbox inbox_{wire::maxPacket};
  wire::Outbox outbox_;
  std::vector<std::string> driverFaults_;
  /// A file of one byte, which the worker keeps at 1 while a kernel may be running.
  os::Handle kernelFlag_;
  os::Handle refusals_;
  std::set<std::string> refused_;
  std::size_t errorAllowance_ = 32 << 10;
  bool errorsEnded_ = false;
};

}  // namespace pagecl::supervisor

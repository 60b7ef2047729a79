// A running session: frames pass both ways through bounded queues.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>

#include "supervisor/browser_port.hpp"
#include "supervisor/grant.hpp"
#include "supervisor/quota.hpp"
#include "supervisor/shared_file.hpp"
#include "supervisor/worker_process.hpp"

namespace pagecl::supervisor {

/// The message for the popup, made afresh from a worker's status so that the worker chooses no field's name, type or
/// size.
nlohmann::json statusMessage(std::string_view text);
/// The message that starts a session.
nlohmann::json readyMessage(const settings::Settings& settings, const std::string& nonce,
                            const std::vector<std::string>& driverFaults);

class Relay {
 public:
  /// Starts the worker. Throws `Closed`.
  Relay(BrowserPort& browser, Grant& grant, bool check);

  /// Ends by throwing `Closed`, `BrowserLeft` or `wire::ProtocolError`.
  [[noreturn]] void run();

 private:
  void followLimits();
  void fromBrowser(const nlohmann::json& message);
  void fromWorker(const wire::Packet& packet);

  BrowserPort& browser_;
  Grant& grant_;
  Quota quota_;
  WorkerProcess worker_;
  SharedFile file_;
};

}  // namespace pagecl::supervisor

// A session for the command line: the confined worker that a page would get, driven from this process.
#pragma once

#include <chrono>
#include <cstdint>
#include <memory>
#include <nlohmann/json.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "settings/settings.hpp"
#include "supervisor/closed.hpp"

namespace pagecl::supervisor {

// NOLINTNEXTLINE(bugprone-exception-escape): the JSON library's destructor allocates.
struct Reply {
  /// `{"seq":N,"value":V}` or `{"seq":N,"error":{"code":N,"message":S}}`.
  nlohmann::json body;
  std::string data;
  /// What the driver printed, and what Oclgrind reported, since the reply before.
  std::string printed;
  std::string reports;
};

/// A machine's job has not left the queue within the machine's time-out.
struct StillQueued : std::exception {};

class Client {
 public:
  using Deadline = std::chrono::steady_clock::time_point;

  /// Starts a worker, on Oclgrind if `check`. Throws `Closed`, as the other members do once the session has ended.
  explicit Client(const settings::Settings& settings, bool check = false);
  /// Starts a session on another machine. Also throws `StillQueued`.
  explicit Client(const settings::Machine& machine);
  ~Client();
  Client(const Client&) = delete;
  Client& operator=(const Client&) = delete;

  /// A message for each driver that did not load.
  [[nodiscard]] const std::vector<std::string>& driverFaults() const;
  /// After this moment, a wait for a reply throws `Closed`.
  void setDeadline(Deadline deadline) { deadline_ = deadline; }

  /// Sends `[[name, argument...], ...]` and waits for the result of the last call. If the host refuses an earlier
  /// one, the last is not sent and the reply has that error. No failure outlasts its reply.
  Reply send(const nlohmann::json& calls, std::string_view data = {});
  /// The value of one call, `[name, argument...]`. Throws `std::runtime_error` with the message if it fails.
  nlohmann::json call(const nlohmann::json& call, std::string_view data = {});

 private:
  void post(nlohmann::json frame, std::string_view data = {});
  /// Puts the next reply into `reply`, and adds to its notices.
  void receive(Reply& reply);

  /// A session has either a quota and a worker, or a connection.
  std::unique_ptr<class Quota> quota_;
  std::unique_ptr<class WorkerProcess> worker_;
  std::unique_ptr<class Connection> connection_;
  std::uint64_t seq_ = 0;
  Deadline deadline_ = Deadline::max();
};

}  // namespace pagecl::supervisor

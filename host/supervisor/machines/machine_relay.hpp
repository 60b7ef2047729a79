// A page's session on another machine. The far worker cannot see the shared file, so this process holds the host's end
// of it, and sends the frames of both lanes down one link in the order of their numbers.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string>

#include "supervisor/browser_port.hpp"
#include "supervisor/grant.hpp"
#include "supervisor/machines/connection.hpp"
#include "supervisor/quota.hpp"
#include "supervisor/shared_file.hpp"
#include "wire/rings.hpp"

namespace pagecl::supervisor {

class MachineRelay {
 public:
  /// Starts the machine's command. Throws `Closed`.
  MachineRelay(BrowserPort& browser, Grant& grant, const settings::Machine& machine, bool check);

  /// Ends by throwing `Closed`, `BrowserLeft` or `wire::ProtocolError`.
  [[noreturn]] void run();

 private:
  struct Rings {
    os::Handle writes;
    wire::UpRing up;
    wire::DownRing down;
  };

  void step();
  void fromBrowser(const nlohmann::json& message);
  void fromMachine(wire::Packet packet);
  /// Sends the frames whose turn has come.
  void sendInOrder();
  bool sendIfDue(std::optional<wire::Frame>& frame);
  void reportState();
  void checkIdle() const;
  void openRings(const os::Handle& file);

  BrowserPort& browser_;
  Grant& grant_;
  const std::string name_;
  const std::chrono::seconds idleLimit_;
  /// It bounds the sessions, and so the jobs, that a site has at once.
  Quota quota_;
  Connection connection_;
  std::optional<Connection::State> reported_;
  SharedFile file_;
  std::optional<Rings> shared_;
  /// Each lane's next frame, which is kept here until the other lane's earlier frames have been sent.
  std::optional<wire::Frame> fromPort_;
  std::optional<wire::Frame> fromFile_;
  std::uint64_t nextSeq_ = 1;
  bool busy_ = false;
  Link::Clock::time_point lastUsed_;
  Link::Clock::time_point nextRounds_;
};

}  // namespace pagecl::supervisor

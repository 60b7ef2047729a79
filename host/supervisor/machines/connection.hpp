// A session on another machine, seen from this one. Like a worker's, nothing that it sends is believed.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "os/process.hpp"
#include "settings/machine.hpp"
#include "supervisor/closed.hpp"
#include "supervisor/machines/link.hpp"

namespace pagecl::supervisor {

/// What the far end is told of the session.
struct Orders {
  std::string origin;
  std::string top;
  bool check = false;
  bool cpuAsGpu = false;
};

/// Each member throws `Closed`, with the cause and the cure, once the session cannot go on.
class Connection {
 public:
  using Interests = std::array<os::Interest, 3>;
  enum class State : std::uint8_t { connecting, queued, ready };

  /// Starts the machine's command, and does not wait for it.
  Connection(settings::Machine machine, Orders orders);

  [[nodiscard]] State state() const { return state_; }
  /// A message for each far driver that did not load. The list is empty until the state is `ready`.
  [[nodiscard]] const std::vector<std::string>& driverFaults() const { return driverFaults_; }

  void send(wire::PacketKind kind, std::string_view text, std::span<const std::byte> data);
  [[nodiscard]] std::size_t queuedBytes() const { return link_ ? link_->queuedBytes() : 0; }
  /// The next frame or status. It also takes the steps that lead to `ready`.
  std::optional<wire::Packet> receive();

  /// What to wait for, and what to call after each wait. The wait must be short, so that the limits on time hold.
  [[nodiscard]] Interests interests(bool read) const;
  void attend(const Interests& happened);
  /// Waits for `interests` and then calls `attend`, for a caller with nothing else to wait for.
  void pause();

 private:
  void readGreeting();
  void takeReady(const wire::Packet& packet);
  /// Reads the command's standard error, and returns whether any bytes came.
  bool readErrors();
  /// Whether the far end has greeted, and is not yet ready. Its signs of life do not count then, as a driver may hang.
  [[nodiscard]] bool isLoading() const { return link_ && state_ != State::ready; }
  void checkSilence() const;
  /// `otherwise` is the cause if the command has not printed a better one.
  [[noreturn]] void end(const Closed& otherwise);
  /// Returns the exit status, if the command ends itself within a moment.
  std::optional<int> awaitExit();
  [[noreturn]] void fail(std::string_view rest, const char* name = sessionLost) const;

  settings::Machine machine_;
  Orders orders_;
  std::unique_ptr<os::Command> command_;
  State state_ = State::connecting;
  /// When the far end was last heard from. It is unset while the job is in a queue that gives no signs of life.
  std::optional<Link::Clock::time_point> heard_ = Link::Clock::now();
  std::string greeting_;
  /// The link, which exists once the far end's greeting has arrived.
  std::optional<Link> link_;
  std::vector<std::string> driverFaults_;
  /// The end of the command's standard error: its whole lines, and the line that has begun.
  std::string printed_;
  std::string line_;
  std::size_t logAllowance_ = 32 << 10;
  bool errorsEnded_ = false;
};

}  // namespace pagecl::supervisor

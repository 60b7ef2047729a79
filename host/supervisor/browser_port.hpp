// The supervisor's end of native messaging.
#pragma once

#include <array>
#include <exception>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string_view>

#include "os/handle.hpp"
#include "wire/stream.hpp"

namespace pagecl::supervisor {

/// The browser has closed the port, which is how a session normally ends.
struct BrowserLeft : std::exception {};

class BrowserPort {
 public:
  using Interests = std::array<os::Interest, 2>;

  BrowserPort() : stdio_(os::takeStdio()) {}

  /// Throws `BrowserLeft`, as does `attend`, or `wire::ProtocolError`.
  std::optional<nlohmann::json> receive();
  /// Waits for a message, for at most `limit`.
  std::optional<nlohmann::json> await(std::optional<std::chrono::nanoseconds> limit);
  void send(const nlohmann::json& message);
  void sendText(std::string_view message);
  [[nodiscard]] std::size_t queuedBytes() const { return outbox_.size(); }

  /// What to wait for, and what to call after each wait. A port that closes is noticed even while it is not read.
  [[nodiscard]] Interests interests(bool read) const;
  void attend(const Interests& happened);
  /// Gives the browser a moment to read the last messages.
  void flushBeforeExit() { outbox_.flushWithin(stdio_.output, std::chrono::milliseconds(700)); }

 private:
  os::Stdio stdio_;
  wire::Inbox inbox_{wire::maxMessageToHost};
  wire::Outbox outbox_;
};

}  // namespace pagecl::supervisor

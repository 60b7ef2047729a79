// Sends each result to whoever asked for it, once it is ready.
#pragma once

#include <chrono>
#include <optional>

#include "session/objects.hpp"
#include "session/outcome.hpp"
#include "session/session.hpp"

namespace pagecl::session {

struct Asker {
  wire::Lane lane;
  std::uint64_t seq;
};

class Replies {
 public:
  explicit Replies(Output& output) : output_(output) {}

  void acknowledge(Asker asker);
  void answer(Asker asker, Outcome outcome);
  void refuse(Asker asker, const Error& error);
  /// Sends the results that have become ready, in the order of their calls. Returns whether there were any.
  bool poll();

  [[nodiscard]] std::size_t waiting() const { return waits_.size(); }
  [[nodiscard]] std::optional<std::chrono::steady_clock::time_point> oldestWait() const;

 private:
  struct Wait {
    Asker asker;
    Outcome outcome;
    std::chrono::steady_clock::time_point since;
    bool ready = false;
  };

  void send(Asker asker, std::string_view field, const Json& content, wire::Bytes data = {});

  Output& output_;
  std::vector<Wait> waits_;
};

}  // namespace pagecl::session

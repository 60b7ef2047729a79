// Sends each result to whoever asked for it, once it is ready.
#pragma once

#include <chrono>
#include <list>
#include <map>
#include <optional>

#include "session/scheduling/backlog.hpp"
#include "session/scheduling/outcome.hpp"
#include "session/session.hpp"

namespace pagecl::session {

struct State;

inline constexpr std::size_t mostWaits = 65536;

struct Asker {
  wire::Lane lane;
  std::uint64_t seq;
  /// No caller of the page's waits for this reply, so it reports no other call's failure.
  bool quiet;
};

class Replies {
 public:
  explicit Replies(State& state) : state_(state) {}

  void acknowledge(Asker asker);
  /// Says that a read waits for a user event, so that the page does not wait for its reply before it sends more.
  void announceHeld(Asker asker);
  void answer(Asker asker, Outcome outcome);
  void refuse(Asker asker, const Error& error);
  /// `cause` is what the page names when it has been told.
  void refuse(Asker asker, const Error& error, const Ref<Failure>& cause);
  /// Retires finished commands, and sends the results that have become ready in the order of their calls. Returns
  /// whether anything happened.
  bool poll();

  [[nodiscard]] std::size_t waiting() const { return waiting_; }
  [[nodiscard]] std::optional<std::chrono::steady_clock::time_point> oldestWait() const;

 private:
  struct Wait {
    Asker asker;
    Outcome outcome;
    std::chrono::steady_clock::time_point since;
  };

  /// Moves the waits that are over to `ready`. Returns whether there were any.
  bool collect(std::vector<Wait>& ready);
  void send(Asker asker, std::string_view field, const Json& content, wire::Bytes data = {},
            std::string_view more = "");

  State& state_;
  std::list<Wait> polled_;
  /// The waits that need no polling, by their stream and by the value of `retired` at which each ends.
  std::map<const Stream*, std::multimap<std::uint64_t, Wait>> ordered_;
  std::size_t waiting_ = 0;
};

}  // namespace pagecl::session

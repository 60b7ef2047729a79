// Everything that the handlers of one session share.
#pragma once

#include <future>
#include <map>
#include <optional>

#include "session/backlog.hpp"
#include "session/objects/event.hpp"
#include "session/replies.hpp"
#include "session/request.hpp"
#include "session/session.hpp"
#include "session/waker.hpp"

namespace pagecl::session {

struct State {
  State(Output& output, Options options)
      : output(output), options(std::move(options)), waker(output), objects(this->options.objects), replies(output) {}

  /// Fails unless `bytes` more fit under the memory limit.
  void requireMemory(std::uint64_t bytes) const;
  /// Counts `bytes` against the memory limit for as long as the result lives.
  std::shared_ptr<void> charge(std::uint64_t bytes);

  Output& output;
  const Options options;
  Waker waker;
  std::uint64_t memoryBytes = 0;

  Objects objects;
  Backlog backlog;
  Replies replies;
  std::vector<Ref<Event>> unsetUserEvents;
  std::vector<std::weak_ptr<Context>> contexts;
  /// The compiler threads. Destroying one waits for it.
  std::vector<std::future<void>> builders;
  /// Source text for the next `createProgram`.
  std::string staged;
  /// The answer to `describe`, once the drivers are loaded.
  std::optional<Json> description;

  bool metered = false;
  /// The one device that the session may see, by its place among all devices.
  std::optional<std::size_t> onlyDevice;

  /// The frames that have arrived and have not run to their end, by `seq`.
  std::map<std::uint64_t, Request> requests;
  std::uint64_t nextSeq = 1;
  /// The lane of the frame that is running.
  wire::Lane lane = wire::Lane::port;
  /// The first failure of a call that nobody asked about.
  std::optional<Error> unreported;
  /// Since when the next call has been waiting for the device to catch up.
  std::optional<std::chrono::steady_clock::time_point> stalledSince;
  std::chrono::steady_clock::time_point userEventLastUnset;
};

}  // namespace pagecl::session

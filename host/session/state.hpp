// Everything that the handlers of one session share.
#pragma once

#include <limits>
#include <map>
#include <optional>

#include "session/decoding/request.hpp"
#include "session/objects/event.hpp"
#include "session/scheduling/backlog.hpp"
#include "session/scheduling/held_calls.hpp"
#include "session/scheduling/replies.hpp"
#include "session/session.hpp"

namespace pagecl::session {

struct State {
  State(Output& output, Builder& builder, Options options);

  /// How many more bytes of buffers are sure to be granted, so that the page need not ask about each.
  [[nodiscard]] std::uint64_t memoryRoom() const;
  /// Counts `bytes` against the memory limit for as long as the result lives.
  std::shared_ptr<void> charge(std::uint64_t bytes);

  void setKernelRunning(bool running) const {
    if (options.kernelRunning != nullptr) *options.kernelRunning = static_cast<std::byte>(running);
  }

  Output& output;
  Builder& builder;
  Options options;
  std::uint64_t memoryBytes = 0;
  /// The memory of the smallest device that has had a context.
  std::uint64_t deviceMemoryBytes = std::numeric_limits<std::uint64_t>::max();

  Failures failures;
  Objects objects;
  Backlog backlog;
  Replies replies;
  HeldCalls held;
  std::vector<std::weak_ptr<Context>> contexts;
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
  /// The call that is running, the lane of its frame, and who waits for its result.
  CallNumber callNumber = 0;
  wire::Lane lane = wire::Lane::port;
  std::optional<Asker> asker;
  /// The slot that its frame names, if any.
  wire::Bytes slot;
  /// The frames whose slots nothing needs any more, and which have yet to be acknowledged.
  std::shared_ptr<std::vector<Asker>> freedSlots = std::make_shared<std::vector<Asker>>();
  /// Since when the next call has been waiting for the device to catch up.
  std::optional<std::chrono::steady_clock::time_point> stalledSince;
};

}  // namespace pagecl::session

// The one way that a command reaches a driver's queue. One call of the page's may take several of the driver's.
#pragma once

#include "session/state.hpp"

namespace pagecl::session {

/// The last three arguments of every `clEnqueue...` function.
struct Ordering {
  cl_uint count;
  const cl_event* waitList;
  cl_event* event;
};

/// One of the driver's commands.
struct Piece {
  Work work = Work::other;
  /// The page's data that it reads or writes.
  wire::Bytes data{};
  /// The piece continues the stream's transfer, so it waits for the piece before and shares its start.
  bool continues = false;
  /// Gives the piece a driver event, so that a later piece can wait for it. A piece with `data` always has one.
  bool needsEvent = false;
};

template <class Function, class... Bound>
auto bindDriverCall(Function function, Bound... arguments) {
  return [=](cl_command_queue queue, Ordering order) {
    return function(queue, arguments..., order.count, order.waitList, order.event);
  };
}

class Submission {
 public:
  /// Without a `queue`, the pieces go to the context's service stream. `event` follows the last of them.
  Submission(State& state, Context& context, const Ref<Queue>& queue = nullptr,
             std::span<const Ref<Event>> waitList = {}, Ref<Event> event = nullptr)
      : context(context),
        stream(queue ? queue->stream : context.service),
        state_(state),
        waitList_(waitList),
        event_(std::move(event)) {}

  /// `enqueue` takes the driver's queue and an `Ordering`. Returns the driver's event, if the piece needed one.
  Handle<cl_event> add(const Piece& piece, const auto& enqueue) {
    const std::vector<cl_event> before = prepare(piece);
    cl_event done = nullptr;
    const Ordering order{static_cast<cl_uint>(before.size()), before.empty() ? nullptr : before.data(),
                         wantsEvent(piece) ? &done : nullptr};
    check(enqueue(stream->handle.get(), order), "queue the command");
    return track(piece, done);
  }

  void addBarrier();

  /// Fills a range of a buffer. Returns the event of the last piece, if it needed one.
  Handle<cl_event> fill(const Piece& piece, cl_mem buffer, std::span<const std::byte> pattern, std::size_t offset,
                        std::size_t size);

  Context& context;
  const Ref<Stream>& stream;

 private:
  /// Returns the driver's events that the piece must wait for.
  std::vector<cl_event> prepare(const Piece& piece);
  [[nodiscard]] bool wantsEvent(const Piece& piece) const;
  Handle<cl_event> track(const Piece& piece, cl_event done);

  State& state_;
  std::span<const Ref<Event>> waitList_;
  Ref<Event> event_;
};

}  // namespace pagecl::session

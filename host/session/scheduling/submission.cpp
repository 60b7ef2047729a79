#include "session/scheduling/submission.hpp"

#include <algorithm>
#include <cstring>

namespace pagecl::session {
namespace {

bool canBeContinued(const Piece& piece) { return piece.needsEvent || !piece.data.view.empty(); }

}  // namespace

std::vector<cl_event> Submission::prepare(const Piece& piece) {
  std::vector<cl_event> before;
  for (const auto& event : waitList_) {
    if (event->handle) before.push_back(event->handle.get());
  }
  if (piece.continues && stream->outOfOrder && stream->transferLatest && opencl::statusOf(stream->transferLatest) > 0) {
    before.push_back(stream->transferLatest.get());
  }
  if (piece.work == Work::kernel) state_.setKernelRunning(true);
  // A transfer in parts starts with a large one, and its event comes only with the last.
  stream->chooseQueue(event_ || stream->meterUsers > 0 || piece.data.view.size() >= wire::maxData / 4);
  context.applyFences(*stream);
  return before;
}

bool Submission::wantsEvent(const Piece& piece) const {
  // PoCL compiles a kernel as it starts. If that fails, only the launch's own event is sure to show it.
  const bool mayFailUnseen = piece.work == Work::kernel && stream->onCpu;
  return event_ || mayFailUnseen || canBeContinued(piece) || state_.backlog.wantsEvent(*stream);
}

Handle<cl_event> Submission::track(const Piece& piece, cl_event done) {
  Tracked entry;
  if (done != nullptr) entry.done = opencl::own(done);
  entry.keep = piece.data.owner;
  entry.heldBytes = piece.data.view.size();
  entry.event = event_;
  if (stream->meterUsers > 0) entry.metered = piece.work;
  if (canBeContinued(piece)) {
    if (!piece.continues) stream->transferStart = entry.done;
    stream->transferLatest = entry.done;
  }
  Handle<cl_event> handle = entry.done;
  state_.backlog.add(stream, std::move(entry));
  if (event_) {
    event_->handle = handle;
    event_->first = piece.continues ? stream->transferStart : nullptr;
    event_->point = stream->end();
  }
  return handle;
}

void Submission::addBarrier() {
  add({}, [&](cl_command_queue /*queue*/, Ordering order) {
    return stream->enqueueBarrier(order.count, order.waitList, order.event);
  });
}

Handle<cl_event> Submission::fill(const Piece& piece, cl_mem buffer, std::span<const std::byte> pattern,
                                  std::size_t offset, std::size_t size) {
  // Drivers may count a fill's repeats in 32 bits.
  constexpr std::size_t longestPiece = 1U << 30;
  // Drivers read the pattern as a vector, so it is copied to memory of that alignment.
  cl_ulong16 aligned{};
  std::memcpy(&aligned, pattern.data(), pattern.size());
  Handle<cl_event> done;
  for (std::size_t at = 0; at < size; at += longestPiece) {
    done = add({piece.work, {}, at > 0, piece.needsEvent || size > longestPiece},
               bindDriverCall(clEnqueueFillBuffer, buffer, &aligned, pattern.size(), offset + at,
                              std::min(longestPiece, size - at)));
  }
  return done;
}

}  // namespace pagecl::session

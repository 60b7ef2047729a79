// Runs frames in the order of their numbers, one call at a time, and stops between calls while the device is far
// behind.
#include "session/session.hpp"

#include <algorithm>
#include <unordered_map>

#include "session/failures/footprint.hpp"
#include "session/scheduling/commands.hpp"

namespace pagecl::session {
namespace {

using Clock = std::chrono::steady_clock;

constexpr std::size_t dataWindow = 16U << 20;
constexpr std::size_t releasedWindow = 8U << 20;

const CallRow* findCall(const Value& call) {
  static const auto rows = [] {
    std::unordered_map<std::string_view, const CallRow*> byName;
    for (const CallRow& row : callRows()) byName.emplace(row.name, &row);
    return byName;
  }();
  const auto found = rows.find(call.first().text);
  return found == rows.end() ? nullptr : found->second;
}

bool mustStall(const State& state, const CallRow* row) {
  const Backlog& backlog = state.backlog;
  return backlog.isFull() || backlog.heldBytes() >= dataWindow ||
         (row != nullptr && row->allocates && backlog.releasedBytes() > 0 &&
          (backlog.releasedBytes() >= releasedWindow || state.memoryBytes >= state.options.limits.memoryBytes / 2));
}

Outcome invoke(State& state, const CallRow* row, const Value& call, const wire::Bytes& data) {
  if (row == nullptr) fail(CL_INVALID_OPERATION, "there is no call \"{}\"", opencl::excerpt(call.first().text));
  if (call.size - 1 != row->arity) {
    fail(CL_INVALID_VALUE, "{} takes {} arguments, not {}", row->name, row->arity, call.size - 1);
  }
  Arguments arguments(state.objects, call, data);
  try {
    return row->run != nullptr ? row->run(state, arguments)
                               : runCommand(state, *row, call, row->plan(state, arguments));
  } catch (const std::bad_alloc&) {
    fail(CL_OUT_OF_HOST_MEMORY, "the host is out of memory");
  }
}

void runCall(State& state, const Request& request, const CallRow* row, const Value& call, bool asked) {
  ++state.callNumber;
  state.asker = asked ? std::optional(Asker{request.lane, request.seq, request.quiet}) : std::nullopt;
  try {
    Outcome outcome = invoke(state, row, call, request.data);
    if (!state.asker) return;
    if (outcome.result && state.replies.waiting() >= mostWaits) {
      fail(limitReached, "the session's limit of {} waits at once is reached", mostWaits);
    }
    state.replies.answer(*state.asker, std::move(outcome));
  } catch (const Error& error) {
    const Ref<Failure> cause = spreadRefusal(state, row, call, error);
    // A failure that nothing else holds has spoiled nothing, so the page need not say that it has been told.
    if (state.asker) state.replies.refuse(*state.asker, error, cause.use_count() > 1 ? cause : nullptr);
  }
}

/// A frame that brings data in a slot is acknowledged when nothing needs that data any more.
wire::Bytes slotOf(State& state, const Request& request, std::uint64_t number) {
  wire::Bytes slot = state.output.slot(number);
  if (!request.ack || request.ask) return slot;
  const auto free = [mapping = slot.owner, freed = state.freedSlots,
                     asker = Asker{request.lane, request.seq, true}](void*) { freed->push_back(asker); };
  return {slot.view, {slot.view.data(), free}};
}

/// Runs calls until the next one has not arrived or must stall. Returns whether it ran any.
bool advance(State& state) {
  bool any = false;
  for (auto next = state.requests.begin(); next != state.requests.end() && next->first == state.nextSeq;
       next = state.requests.erase(next), ++state.nextSeq) {
    Request& request = next->second;
    state.lane = request.lane;
    state.slot = request.slot && request.ask ? request.data : wire::Bytes();
    while (request.nextCall < request.calls.size()) {
      const Value& call = *request.calls[request.nextCall];
      const CallRow* row = findCall(call);
      if (mustStall(state, row)) {
        if (any || !state.stalledSince) state.stalledSince = Clock::now();
        return any;
      }
      runCall(state, request, row, call, ++request.nextCall == request.calls.size() && request.ask);
      any = true;
    }
    if (request.ack && !request.ask && !request.slot) state.replies.acknowledge({request.lane, request.seq, true});
    any = true;
  }
  state.stalledSince.reset();
  return any;
}

}  // namespace

Session::Session(Output& output, Builder& builder, Options options)
    : state_(std::make_unique<State>(output, builder, options)) {}

Session::~Session() { state_->backlog.drain(); }

void Session::raiseLimits(const Limits& limits) { state_->options.limits = limits; }

bool Session::accepts(wire::Lane lane) const {
  return std::ranges::none_of(state_->requests, [&](const auto& entry) { return entry.second.lane == lane; });
}

void Session::receive(wire::Frame frame) {
  Request request(std::move(frame));
  const std::uint64_t seq = request.seq;
  if (request.slot) request.data = slotOf(*state_, request, *request.slot);
  if (seq == 0 && request.calls.size() == 1 && request.calls[0]->first().text == "describe") {
    // This runs on a scratch state, so that the real session's first call can still be `configure`.
    State scratch(state_->output, state_->builder, state_->options);
    runCall(scratch, request, findCall(*request.calls[0]), *request.calls[0], true);
  } else if (seq == 0) {
    if (request.calls.size() != 1 || request.calls[0]->first().text != "readMeter") {
      throw wire::ProtocolError("a frame without a number holds something other than readMeter or describe");
    }
    request.quiet = true;
    runCall(*state_, request, findCall(*request.calls[0]), *request.calls[0], true);
  } else if (seq < state_->nextSeq || !state_->requests.try_emplace(seq, std::move(request)).second) {
    throw wire::ProtocolError(fmt::format("frame {} came twice", seq));
  }
  poll();
}

bool Session::poll() {
  State& state = *state_;
  bool any = advance(state);
  state.backlog.flush();
  any |= state.replies.poll();
  for (const Asker& asker : std::exchange(*state.freedSlots, {})) state.replies.acknowledge(asker);
  if (any && !state.backlog.mayBeRunning()) state.setKernelRunning(false);
  if (!any && (state.replies.waiting() > 0 || state.stalledSince || state.backlog.heldBytes() > 0)) {
    state.backlog.requestWakeUps(state.output);
  }
  return any;
}

bool Session::busy() const { return !state_->backlog.idle() || state_->replies.waiting() > 0 || state_->stalledSince; }

bool Session::wakesPromptly() const { return state_->backlog.wakesPromptly(); }

Clock::duration Session::longestWait() const {
  const Clock::time_point now = Clock::now();
  return now - std::min(state_->replies.oldestWait().value_or(now), state_->stalledSince.value_or(now));
}

Status Session::status() {
  state_->backlog.trackAll();
  Status status{{}, state_->memoryBytes, busy()};
  for (const auto& weak : state_->contexts) {
    const auto context = weak.lock();
    if (!context) continue;
    for (const auto& device : context->devices) {
      if (std::ranges::find(status.devices, device->name) == status.devices.end())
        status.devices.push_back(device->name);
    }
  }
  return status;
}

}  // namespace pagecl::session

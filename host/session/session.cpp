// Runs frames in the order of their numbers, one call at a time, and stops between calls while the device is far
// behind.
#include "session/session.hpp"

#include <algorithm>
#include <unordered_map>

#include "session/state.hpp"
#include "session/tables.hpp"

namespace pagecl::session {
namespace {

using Clock = std::chrono::steady_clock;

constexpr std::size_t commandWindow = 8192;
constexpr std::size_t dataWindow = 16U << 20;
constexpr std::size_t releasedWindow = 8U << 20;
constexpr std::size_t mostWaits = 65536;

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
  // The call that sets a user event may be among those that would be held back.
  if (!state.unsetUserEvents.empty()) return false;
  const Backlog& backlog = state.backlog;
  return backlog.commands() >= std::min<std::uint64_t>(commandWindow, state.options.queuedCommands / 2 + 1) ||
         backlog.heldBytes() >= dataWindow ||
         (row != nullptr && row->allocates && backlog.releasedBytes() > 0 &&
          (backlog.releasedBytes() >= releasedWindow || state.memoryBytes >= state.options.memoryBytes / 2));
}

Outcome invoke(State& state, const CallRow* row, const Value& call, const wire::Bytes& data) {
  if (row == nullptr) fail(CL_INVALID_OPERATION, "there is no call \"{}\"", opencl::excerpt(call.first().text));
  if (call.size - 1 != row->arity) {
    fail(CL_INVALID_VALUE, "{} takes {} arguments, not {}", row->name, row->arity, call.size - 1);
  }
  Arguments arguments(state.objects, call, data);
  try {
    return row->run(state, arguments);
  } catch (const std::bad_alloc&) {
    fail(CL_OUT_OF_HOST_MEMORY, "the host is out of memory");
  }
}

/// The id that the call would have created stays the page's to release.
void rememberFailure(State& state, const CallRow* row, const Value& call, const Error& error) {
  const std::size_t place = row != nullptr ? row->creates + 1 : 0;
  if (place > 0 && place < call.size && call.element(place).type == Json::value_t::number_unsigned) {
    state.objects.addFailure({call.element(place).integer}, error);
  }
}

void runAsked(State& state, const Request& request, const CallRow* row, const Value& call) {
  const Asker asker{request.lane, request.seq};
  try {
    if (state.unreported && !request.quiet) throw Error(*std::exchange(state.unreported, std::nullopt));
    Outcome outcome = invoke(state, row, call, request.data);
    if (outcome.isReady && state.replies.waiting() >= mostWaits) {
      fail(limitReached, "the session's limit of {} waits at once is reached", mostWaits);
    }
    state.replies.answer(asker, std::move(outcome));
  } catch (const Error& error) {
    rememberFailure(state, row, call, error);
    state.replies.refuse(asker, error);
  }
}

void runUnasked(State& state, const Request& request, const CallRow* row, const Value& call) {
  try {
    invoke(state, row, call, request.data);
  } catch (const Error& error) {
    if (!state.unreported) {
      std::string_view name = row != nullptr ? row->name : "call";
      if (name.starts_with("set")) name = "clSetKernelArg";
      const std::string kernel = error.kernel.empty() ? "" : fmt::format("(\"{}\")", error.kernel);
      state.unreported = Error(error.code, fmt::format("an earlier {}{} failed: {}", name, kernel, error.what()));
    }
    rememberFailure(state, row, call, error);
  }
}

/// Runs calls until the next one has not arrived or must stall. Returns whether it ran any.
bool advance(State& state) {
  bool any = false;
  for (auto next = state.requests.begin(); next != state.requests.end() && next->first == state.nextSeq;
       next = state.requests.erase(next), ++state.nextSeq) {
    Request& request = next->second;
    state.lane = request.lane;
    while (request.nextCall < request.calls.size()) {
      const Value& call = *request.calls[request.nextCall];
      const CallRow* row = findCall(call);
      if (mustStall(state, row)) {
        if (any || !state.stalledSince) state.stalledSince = Clock::now();
        return any;
      }
      const bool asked = ++request.nextCall == request.calls.size() && request.ask;
      (asked ? runAsked : runUnasked)(state, request, row, call);
      any = true;
    }
    if (request.ack && !request.ask) state.replies.acknowledge({request.lane, request.seq});
    any = true;
  }
  state.stalledSince.reset();
  return any;
}

}  // namespace

Session::Session(Output& output, Options options) : state_(std::make_unique<State>(output, std::move(options))) {}

Session::~Session() {
  // Completing them lets queues run dry on every driver; failing them does not.
  for (const auto& event : state_->unsetUserEvents) clSetUserEventStatus(event->handle.get(), CL_COMPLETE);
  state_->backlog.drain();
}

bool Session::accepts(wire::Lane lane) const {
  return std::ranges::none_of(state_->requests, [&](const auto& entry) { return entry.second.lane == lane; });
}

void Session::receive(wire::Frame frame) {
  Request request(std::move(frame));
  const std::uint64_t seq = request.seq;
  if (seq == 0) {
    if (request.calls.size() != 1 || request.calls[0]->first().text != "readMeter") {
      throw wire::ProtocolError("a frame without a number holds something other than readMeter");
    }
    request.quiet = true;
    runAsked(*state_, request, findCall(*request.calls[0]), *request.calls[0]);
  } else if (seq < state_->nextSeq || !state_->requests.try_emplace(seq, std::move(request)).second) {
    throw wire::ProtocolError(fmt::format("frame {} came twice", seq));
  }
  poll();
}

bool Session::poll() {
  State& state = *state_;
  bool any = advance(state);
  state.backlog.flush(!state.unsetUserEvents.empty());
  any |= state.backlog.retire();
  any |= state.replies.poll();
  if (!state.unsetUserEvents.empty()) state.userEventLastUnset = Clock::now();
  if (!any && (state.replies.waiting() > 0 || state.stalledSince || state.backlog.heldBytes() > 0)) {
    state.backlog.requestWakeUps();
  }
  return any;
}

bool Session::busy() const { return !state_->backlog.idle() || state_->replies.waiting() > 0 || state_->stalledSince; }

bool Session::wakesPromptly() const { return state_->backlog.wakesPromptly(); }

Clock::duration Session::longestWait() const {
  const Clock::time_point now = Clock::now();
  if (!state_->unsetUserEvents.empty()) return {};
  const auto since = std::min(state_->replies.oldestWait().value_or(now), state_->stalledSince.value_or(now));
  return now - std::max(since, state_->userEventLastUnset);
}

Status Session::status() const {
  Status status{{}, state_->memoryBytes};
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

#include "session/scheduling/replies.hpp"

#include <algorithm>
#include <cstring>

#include "session/state.hpp"

namespace pagecl::session {

void Replies::acknowledge(Asker asker) {
  state_.output.send({asker.lane, fmt::format(R"({{"seq":{}}})", asker.seq), {}});
}

void Replies::announceHeld(Asker asker) {
  state_.output.send({asker.lane, fmt::format(R"({{"held":{}}})", asker.seq), {}});
}

void Replies::answer(Asker asker, Outcome outcome) {
  if (outcome.answeredLater) return;
  if (!outcome.result) {
    const std::string room = fmt::format(R"(,"room":[{},{}])", state_.memoryRoom(), state_.objects.room());
    send(asker, "value", outcome.value, std::move(outcome.data), room);
    return;
  }
  ++waiting_;
  const Stream* stream = outcome.stream.get();
  const std::uint64_t point = outcome.point;
  Wait wait{asker, std::move(outcome), std::chrono::steady_clock::now()};
  if (stream != nullptr) {
    ordered_[stream].emplace(point, std::move(wait));
  } else {
    polled_.push_back(std::move(wait));
  }
}

void Replies::refuse(Asker asker, const Error& error) {
  const auto* spoiled = dynamic_cast<const Spoiled*>(&error);
  refuse(asker, error, spoiled != nullptr ? spoiled->cause : nullptr);
}

void Replies::refuse(Asker asker, const Error& error, const Ref<Failure>& cause) {
  Json content{{"code", error.code}, {"message", error.what()}};
  if (!error.log.empty()) content["log"] = error.log;
  if (cause && !cause->toldAt) {
    state_.failures.noteSent(cause);
    content["cause"] = cause->number;
  }
  send(asker, "error", content);
}

bool Replies::collect(std::vector<Wait>& ready) {
  const std::size_t before = ready.size();
  polled_.remove_if([&](Wait& wait) {
    if (!wait.outcome.isReady()) return false;
    ready.push_back(std::move(wait));
    return true;
  });
  for (auto& [stream, waits] : ordered_) {
    while (!waits.empty() && waits.begin()->first <= stream->retired) {
      ready.push_back(std::move(waits.extract(waits.begin()).mapped()));
    }
  }
  std::erase_if(ordered_, [](const auto& entry) { return entry.second.empty(); });
  return ready.size() > before;
}

bool Replies::poll() {
  // A wait must not be answered before a read that it depends on, and that read can end just after it was polled. So
  // the polling is repeated until a whole pass finds nothing new.
  std::vector<Wait> ready;
  bool any = false;
  for (bool more = true; more; any |= more) {
    more = state_.backlog.retire();
    more |= collect(ready);
  }
  waiting_ -= ready.size();
  std::ranges::sort(ready, {}, [](const Wait& wait) { return wait.asker.seq; });
  for (Wait& wait : ready) {
    try {
      const Json value = wait.outcome.result();
      send(wait.asker, "value", value, std::move(wait.outcome.data));
    } catch (const Error& error) {
      refuse(wait.asker, error);
    }
  }
  return any;
}

std::optional<std::chrono::steady_clock::time_point> Replies::oldestWait() const {
  if (waiting_ == 0) return std::nullopt;
  auto oldest = polled_.empty() ? std::chrono::steady_clock::time_point::max() : polled_.front().since;
  for (const auto& [stream, waits] : ordered_) oldest = std::min(oldest, waits.begin()->second.since);
  return oldest;
}

void Replies::send(Asker asker, std::string_view field, const Json& content, wire::Bytes data, std::string_view more) {
  // Drivers' texts need not be UTF-8.
  std::string text = fmt::format(R"({{"seq":{},"{}":{}{}}})", asker.seq, field,
                                 content.dump(-1, ' ', false, Json::error_handler_t::replace), more);
  if (text.size() > wire::maxReplyText) {
    for (std::size_t at = 0; at < text.size(); at += wire::maxData) {
      wire::Bytes piece = wire::Bytes::allocate(std::min(wire::maxData, text.size() - at));
      std::memcpy(piece.view.data(), text.data() + at, piece.view.size());
      state_.output.send({asker.lane, fmt::format(R"({{"piece":{}}})", asker.seq), std::move(piece)});
    }
    text = fmt::format(R"({{"seq":{},"pieces":true}})", asker.seq);
  }
  state_.output.send({asker.lane, std::move(text), std::move(data)});
}

}  // namespace pagecl::session

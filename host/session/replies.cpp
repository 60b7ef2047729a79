#include "session/replies.hpp"

#include <algorithm>
#include <cstring>

namespace pagecl::session {

void Replies::acknowledge(Asker asker) { output_.send({asker.lane, fmt::format(R"({{"seq":{}}})", asker.seq), {}}); }

void Replies::answer(Asker asker, Outcome outcome) {
  if (outcome.isReady) {
    waits_.push_back({asker, std::move(outcome), std::chrono::steady_clock::now()});
  } else {
    send(asker, "value", outcome.value, std::move(outcome.data));
  }
}

void Replies::refuse(Asker asker, const Error& error) {
  Json content{{"code", error.code}, {"message", error.what()}};
  if (!error.log.empty()) content["log"] = error.log;
  send(asker, "error", content);
}

bool Replies::poll() {
  // Newest first: a wait that is seen to be over then finds the reads that it depends on over too.
  bool any = false;
  for (auto wait = waits_.rbegin(); wait != waits_.rend(); ++wait) any |= wait->ready = wait->outcome.isReady();
  if (!any) return false;
  for (Wait& wait : waits_) {
    if (!wait.ready) continue;
    try {
      const Json value = wait.outcome.result();
      send(wait.asker, "value", value, std::move(wait.outcome.data));
    } catch (const Error& error) {
      refuse(wait.asker, error);
    }
  }
  std::erase_if(waits_, [](const Wait& wait) { return wait.ready; });
  return true;
}

std::optional<std::chrono::steady_clock::time_point> Replies::oldestWait() const {
  if (waits_.empty()) return std::nullopt;
  return waits_.front().since;
}

void Replies::send(Asker asker, std::string_view field, const Json& content, wire::Bytes data) {
  // Drivers' texts need not be UTF-8.
  std::string text = fmt::format(R"({{"seq":{},"{}":{}}})", asker.seq, field,
                                 content.dump(-1, ' ', false, Json::error_handler_t::replace));
  if (text.size() > wire::maxReplyText) {
    for (std::size_t at = 0; at < text.size(); at += wire::maxData) {
      wire::Bytes piece = wire::Bytes::allocate(std::min(wire::maxData, text.size() - at));
      std::memcpy(piece.view.data(), text.data() + at, piece.view.size());
      output_.send({asker.lane, fmt::format(R"({{"piece":{}}})", asker.seq), std::move(piece)});
    }
    text = fmt::format(R"({{"seq":{},"pieces":true}})", asker.seq);
  }
  output_.send({asker.lane, std::move(text), std::move(data)});
}

}  // namespace pagecl::session

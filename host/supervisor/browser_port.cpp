#include "supervisor/browser_port.hpp"

#include <nlohmann/json.hpp>

#include "wire/envelope.hpp"

namespace pagecl::supervisor {

std::optional<nlohmann::json> BrowserPort::receive() {
  if (const auto message = inbox_.next(stdio_.input)) return wire::parseObject(wire::textOf(message->view));
  if (!inbox_.ended()) return std::nullopt;
  if (inbox_.midMessage()) throw wire::ProtocolError("a message was cut short");
  throw BrowserLeft();
}

std::optional<nlohmann::json> BrowserPort::await(std::optional<std::chrono::nanoseconds> limit) {
  Interests happened = interests(true);
  os::wait(happened, limit);
  attend(happened);
  return receive();
}

void BrowserPort::send(const nlohmann::json& message) { sendText(wire::serialise(message)); }

void BrowserPort::sendText(std::string_view message) {
  outbox_.push(message);
  outbox_.flush(stdio_.output);
}

BrowserPort::Interests BrowserPort::interests(bool read) const {
  return {{{&stdio_.input, read}, {&stdio_.output, false, outbox_.size() > 0}}};
}

void BrowserPort::attend(const Interests& happened) {
  const auto& [input, output] = happened;
  if (!outbox_.flush(stdio_.output) || (output.closed && !input.readable) || (input.closed && !input.read)) {
    throw BrowserLeft();
  }
}

}  // namespace pagecl::supervisor

#include "wire/envelope.hpp"

#include <nlohmann/json.hpp>

#include "wire/base64.hpp"
#include "wire/packet.hpp"
#include "wire/stream.hpp"

namespace pagecl::wire {
namespace {

constexpr int maxNesting = 8;

void requireAtMost(const char* part, std::size_t size, std::size_t limit) {
  if (size <= limit) return;
  throw ProtocolError(std::string("a frame's ") + part + " of " + std::to_string(size) +
                      " bytes is over the limit of " + std::to_string(limit));
}

}  // namespace

nlohmann::json parseObject(std::string_view text) {
  const auto limitNesting = [](int depth, nlohmann::json::parse_event_t, const nlohmann::json&) {
    if (depth > maxNesting) throw ProtocolError("a message nests more than 8 deep");
    return true;
  };
  auto message = nlohmann::json::parse(text, limitNesting, false);
  if (!message.is_object()) throw ProtocolError("a message is not a JSON object");
  return message;
}

const std::string& textField(const nlohmann::json& message, const char* name) {
  const auto field = message.find(name);
  if (field == message.end() || !field->is_string()) {
    throw ProtocolError(std::string("a message needs the string \"") + name + '"');
  }
  return field->get_ref<const std::string&>();
}

bool flagField(const nlohmann::json& message, const char* name) {
  const auto field = message.find(name);
  if (field == message.end()) return false;
  if (!field->is_boolean()) throw ProtocolError(std::string("a message's \"") + name + "\" must be true or false");
  return field->get<bool>();
}

std::string serialise(const nlohmann::json& value) {
  return value.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

std::string packetOfFrameMessage(const nlohmann::json& message) {
  const std::string& text = textField(message, "text");
  const std::string data = message.contains("data") ? decodeBase64(textField(message, "data")) : "";
  requireAtMost("text", text.size(), maxRequestText);
  requireAtMost("data", data.size(), maxData);
  return encodePacket(PacketKind::frame, text, bytesOf(data));
}

std::string frameMessage(std::string_view text, std::span<const std::byte> data) {
  std::string message = R"({"type":"frame","text":)" + serialise(text) + R"(,"data":")";
  message.reserve(message.size() + data.size() / 3 * 4 + 8);
  appendBase64(message, data);
  message += "\"}";
  return message;
}

}  // namespace pagecl::wire

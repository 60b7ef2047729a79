#include "session/request.hpp"

#include <algorithm>

namespace pagecl::session {
namespace {

/// Checked before parsing, so that no part of the JSON library meets a deep value.
void requireShallow(std::string_view text) {
  constexpr int deepest = 8;
  int depth = 0;
  bool quoted = false;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char character = text[at];
    if (character == '"') {
      quoted = !quoted;
    } else if (quoted) {
      at += character == '\\' ? 1 : 0;
    } else if (character == ']' || character == '}') {
      --depth;
    } else if ((character == '[' || character == '{') && ++depth > deepest) {
      throw wire::ProtocolError("a frame nests more than 8 deep");
    }
  }
}

}  // namespace

Request::Request(wire::Frame frame) : lane(frame.lane), data(std::move(frame.data)) {
  if (frame.text.size() > wire::maxRequestText || data.view.size() > wire::maxData) {
    throw wire::ProtocolError("a frame is too long");
  }
  requireShallow(frame.text);
  Json json = Json::parse(frame.text, nullptr, false);
  if (!json.is_object()) throw wire::ProtocolError("a frame is not a JSON object");
  if (!json["seq"].is_number_unsigned() || !json["calls"].is_array()) {
    throw wire::ProtocolError("a frame lacks its seq or its calls");
  }
  const auto isSet = [&](const char* flag) {
    const auto found = json.find(flag);
    return found != json.end() && *found == true;
  };
  seq = json["seq"];
  ask = isSet("ask");
  ack = isSet("ack");
  quiet = isSet("quiet");
  calls = std::move(json["calls"].get_ref<Json::array_t&>());
  const auto isCall = [](const Json& call) { return call.is_array() && !call.empty() && call[0].is_string(); };
  if (!std::ranges::all_of(calls, isCall)) throw wire::ProtocolError("a call does not start with its name");
  if (ask && calls.empty()) throw wire::ProtocolError("a frame asks about no call");
}

}  // namespace pagecl::session

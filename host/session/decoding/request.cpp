#include "session/decoding/request.hpp"

namespace pagecl::session {
namespace {

std::string_view textWithinLimits(const wire::Frame& frame) {
  if (frame.text.size() > wire::maxRequestText || frame.data.view.size() > wire::maxDataOn(frame.lane)) {
    throw wire::ProtocolError("a frame is too long");
  }
  return frame.text;
}

}  // namespace

Request::Request(wire::Frame frame) : lane(frame.lane), document(textWithinLimits(frame)), data(std::move(frame.data)) {
  using Type = Json::value_t;
  const Value& root = document.root();
  if (root.type != Type::object) throw wire::ProtocolError("a frame is not a JSON object");
  const Value& list = root.field("calls");
  if (root.field("seq").type != Type::number_unsigned || list.type != Type::array) {
    throw wire::ProtocolError("a frame lacks its seq or its calls");
  }
  const auto isSet = [&](const char* flag) {
    return root.field(flag).type == Type::boolean && root.field(flag).integer != 0;
  };
  seq = root.field("seq").integer;
  ask = isSet("ask");
  ack = isSet("ack");
  quiet = isSet("quiet");
  if (root.field("slot").isInteger()) slot = root.field("slot").integer;
  calls.reserve(list.size);
  for (const Value* call = &list + 1; calls.size() < list.size; call += call->span) {
    if (call->type != Type::array || call->size == 0 || call->first().type != Type::string) {
      throw wire::ProtocolError("a call does not start with its name");
    }
    calls.push_back(call);
  }
  if (ask && calls.empty()) throw wire::ProtocolError("a frame asks about no call");
}

}  // namespace pagecl::session

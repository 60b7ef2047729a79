// The input is one byte, which says how finely the stream is cut, and then the stream. Each message is read both as
// the browser's and as a worker's.
#include <nlohmann/json.hpp>

#include "memory_stream.hpp"
#include "require.hpp"
#include "wire/envelope.hpp"
#include "wire/packet.hpp"
#include "wire/stream.hpp"

namespace {

using namespace pagecl;
using testing::require;

void relayToBrowser(const wire::Packet& packet) {
  const std::string text = wire::frameMessage(packet.text, packet.data.view);
  const auto message = nlohmann::json::parse(text);
  require(message.size() == 3 && message["type"] == "frame", "a worker's bytes are only ever a frame");
  require(text.size() <= 1 << 20, "a message fits the browser's limit");
}

void readAsWorkers(const wire::Bytes& message) try {
  relayToBrowser(wire::decodePacket(message, wire::maxReplyText));
} catch (const wire::ProtocolError&) {
  return;
}

void readAsBrowsers(const wire::Bytes& bytes) {
  std::string packet;
  nlohmann::json message;
  try {
    message = wire::parseObject(wire::textOf(bytes.view));
    packet = wire::packetOfFrameMessage(message);
  } catch (const wire::ProtocolError&) {
    return;
  }
  const wire::Packet arrived =
      wire::decodePacket({std::as_writable_bytes(std::span(packet)), {}}, wire::maxRequestText);
  require(arrived.kind == wire::PacketKind::frame && message["text"] == arrived.text, "a page's text is only a frame");
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* input, std::size_t size) try {
  if (size == 0) return 0;
  testing::MemoryStream stream{{input + 1, input + size}, 1U + input[0] * input[0]};
  for (wire::Inbox inbox(wire::maxMessageToHost); !inbox.ended();) {
    if (const auto message = inbox.next(stream)) {
      readAsWorkers(*message);
      readAsBrowsers(*message);
    }
  }
  return 0;
} catch (const wire::ProtocolError&) {
  return 0;
}

#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "memory_stream.hpp"
#include "property.hpp"
#include "wire/base64.hpp"
#include "wire/envelope.hpp"
#include "wire/packet.hpp"
#include "wire/stream.hpp"

namespace pagecl::wire {
namespace {

using nlohmann::json;
using testing::MemoryStream;

std::vector<std::string> readAll(Inbox& inbox, MemoryStream& stream) {
  std::vector<std::string> messages;
  while (!inbox.ended()) {
    if (const auto message = inbox.next(stream)) messages.emplace_back(textOf(message->view));
  }
  return messages;
}

Packet decoded(std::string message, std::size_t maxText = maxRequestText) {
  const auto owner = std::make_shared<std::string>(std::move(message));
  return decodePacket({std::as_writable_bytes(std::span(*owner)), owner}, maxText);
}

TEST(Stream, MessagesSurviveBeingCutAnywhere) {
  EXPECT_ALWAYS([](const std::vector<std::string>& messages, std::uint8_t step) {
    MemoryStream stream{"", step + 1U};
    Outbox outbox;
    for (const auto& message : messages) outbox.push(message);
    while (outbox.size() > 0) outbox.flush(stream);
    Inbox inbox(maxMessageToHost);
    RC_ASSERT(readAll(inbox, stream) == messages);
    RC_ASSERT(!inbox.midMessage());
  });
}

TEST(Stream, AnEndInsideALengthOrAMessageIsToldFromACleanOne) {
  const std::string whole("\3\0\0\0abc", 7);
  for (std::size_t size = 0; size <= whole.size(); ++size) {
    MemoryStream stream{whole.substr(0, size)};
    Inbox inbox(3);
    readAll(inbox, stream);
    EXPECT_EQ(inbox.midMessage(), size != 0 && size != whole.size()) << size;
  }
}

TEST(Stream, ALongMessageIsRefusedOnItsLengthAlone) {
  MemoryStream stream{std::string("\4\0\0\0", 4)};
  Inbox inbox(3);
  EXPECT_THROW(readAll(inbox, stream), ProtocolError);
}

TEST(Base64, MatchesTheStandard) {
  std::string text = "kept:";
  appendBase64(text, bytesOf("\xfb\xff\xfeok"));
  EXPECT_EQ(text, "kept:+//+b2s=");
  for (const char* bad : {"a", "abc", "ab=c", "====", "a===", "ab c", "ab\xc3\xa9", "-__-"}) {
    EXPECT_THROW(decodeBase64(bad), ProtocolError) << bad;
  }
}

TEST(Envelope, AFramesBytesReachTheWorkerUnchanged) {
  EXPECT_ALWAYS([](const std::vector<std::uint8_t>& bytes) {
    const auto data = std::as_bytes(std::span(bytes));
    const Packet packet = decoded(packetOfFrameMessage(parseObject(frameMessage("{\"é\":1}", data))));
    RC_ASSERT(packet.text == "{\"é\":1}");
    RC_ASSERT(textOf(packet.data.view) == textOf(data));
  });
}

TEST(Envelope, NoReplyTextCanLeaveItsString) {
  EXPECT_ALWAYS([](const std::string& noise) {
    const json message = json::parse(frameMessage(noise + R"(","type":"ready","x":")" + noise, {}));
    RC_ASSERT(message.size() == 3U);
    RC_ASSERT(message["type"] == "frame");
  });
}

TEST(Envelope, InvalidUtf8BecomesTheReplacementCharacter) {
  EXPECT_EQ(json::parse(frameMessage("a\xffz", {}))["text"], "a\xef\xbf\xbdz");
}

TEST(Envelope, TheLargestReplyFitsTheBrowsersLimit) {
  EXPECT_LE(frameMessage(std::string(maxReplyText, '\1'), bytesOf(std::string(maxData, 'x'))).size(), 1U << 20);
}

TEST(Envelope, RefusesWhatIsNotAShallowObject) {
  for (const std::string& text : {std::string(), std::string("[]"), std::string("{"), std::string("{\"a\":\"\xff\"}"),
                                  "{\"a\":" + std::string(100'000, '[')}) {
    EXPECT_THROW(parseObject(text), ProtocolError);
  }
}

TEST(Packet, RefusesLengthsThatItsBytesDoNotBearOut) {
  const std::string good = encodePacket(PacketKind::frame, "text", bytesOf("data"));
  EXPECT_EQ(decoded(good, 4).text, "text");
  EXPECT_THROW(decoded(good, 3), ProtocolError);
  EXPECT_THROW(decoded(good.substr(0, packetHeaderSize - 1)), ProtocolError);
  EXPECT_THROW(decoded(good.substr(0, packetHeaderSize + 3)), ProtocolError);
  EXPECT_THROW(decoded('\x40' + good.substr(1)), ProtocolError);
  EXPECT_THROW(decoded(encodePacket(PacketKind::frame, "", bytesOf(std::string(maxData + 1, 0)))), ProtocolError);
}

}  // namespace
}  // namespace pagecl::wire

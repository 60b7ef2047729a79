#include "wire/rings.hpp"

#include <deque>

#include "page_model.hpp"
#include "property.hpp"

namespace pagecl::wire {
namespace {

using testing::PageModel;
using testing::Record;

struct SharedFile {
  Bytes file = Bytes::allocate(layout::fileSize);
  PageModel page{file.view};
  UpRing up{file.view};
  DownRing down{file.view};

  /// Returns whether the data went into a slot.
  bool reply(const Record& record) {
    Bytes data = down.allocate(record.data.size());
    std::memcpy(data.view.data(), record.data.data(), record.data.size());
    const auto offset =
        reinterpret_cast<std::uintptr_t>(data.view.data()) - reinterpret_cast<std::uintptr_t>(&file.view[0]);
    down.send({Lane::shared, record.text, std::move(data)});
    return offset < layout::fileSize;
  }

  std::optional<Record> nextReply() {
    down.flush();
    return page.receive();
  }

  Frame nextRequest() { return up.next().value_or(Frame{}); }
  [[nodiscard]] std::uint32_t upTail() const { return page.peek<std::uint32_t>(layout::upTail); }
};

Record someRecord(std::size_t number) {
  const auto size = *rc::gen::resize(100, rc::gen::inRange<std::size_t>(0, maxSharedData + 1));
  return {std::to_string(number), std::string(number % 3 == 0 ? size % 100 : size, static_cast<char>(number))};
}

TEST(Rings, AnExpressFrameKeepsItsPlaceAmongTheRecords) {
  SharedFile shared;
  shared.page.send("first", "");
  EXPECT_TRUE(shared.page.sendExpress("second", "data"));
  EXPECT_FALSE(shared.page.sendExpress("too soon", ""));
  shared.page.send("third", "");
  EXPECT_EQ(shared.nextRequest().text, "first");
  const Frame express = shared.nextRequest();
  EXPECT_TRUE(shared.page.sendExpress("fourth", "more"));
  EXPECT_EQ(express.text + std::string(textOf(express.data.view)), "seconddata");
  for (const char* text : {"third", "fourth", ""}) EXPECT_EQ(shared.nextRequest().text, text);
}

TEST(Rings, AnExpressFrameIsNotTakenWhileAnyByteOfItIsMissing) {
  SharedFile shared;
  shared.page.sendExpress("text", "data");
  for (std::byte& byte : shared.file.view.subspan(layout::express, sizeof(ExpressHeader) + 8)) {
    byte = ~byte;
    EXPECT_FALSE(shared.up.next());
    byte = ~byte;
  }
  EXPECT_EQ(shared.nextRequest().text, "text");
}

TEST(Rings, RequestsArriveWholeAndStayIntactWhileHeld) {
  EXPECT_ALWAYS([](const std::vector<std::uint8_t>& choices) {
    SharedFile shared;
    std::deque<std::pair<Record, Frame>> held;
    for (std::size_t number = 0; number < choices.size(); ++number) {
      Record record = someRecord(number);
      while (!shared.page.send(record.text, record.data)) {
        const auto done = held.begin() + static_cast<std::ptrdiff_t>(choices[number] % held.size());
        RC_ASSERT((Record{done->second.text, std::string(textOf(done->second.data.view))} == done->first));
        held.erase(done);
      }
      held.emplace_back(std::move(record), shared.nextRequest());
    }
    held.clear();
    RC_ASSERT(shared.upTail() == shared.page.peek<std::uint32_t>(layout::upHead));
  });
}

TEST(Rings, RepliesArriveWholeAndInOrderHoweverSlowlyThePageReads) {
  EXPECT_ALWAYS([](const std::vector<bool>& reads) {
    SharedFile shared;
    std::deque<Record> expected;
    for (std::size_t number = 0; number < reads.size() || !expected.empty(); ++number) {
      if (number < reads.size()) shared.reply(expected.emplace_back(someRecord(number)));
      if (number < reads.size() && !reads[number]) continue;
      RC_ASSERT((shared.nextReply() == expected.front()));
      expected.pop_front();
    }
    RC_ASSERT(shared.down.queuedBytes() == 0U);
  });
}

TEST(Rings, ASlotIsReusedOnlyAfterThePageHasReadIt) {
  SharedFile shared;
  const Record large{"r", std::string(maxSharedData, 'x')};
  for (std::uint32_t slot = 0; slot < layout::slotCount; ++slot) EXPECT_TRUE(shared.reply(large));
  EXPECT_FALSE(shared.reply(large));
  shared.nextReply();
  EXPECT_TRUE(shared.reply(large));
}

TEST(Rings, CursorsWrapAtFourGibibytes) {
  SharedFile shared;
  constexpr std::uint32_t half = layout::upSize / 2;
  constexpr std::uint64_t past = (1ULL << 32) + layout::upSize;
  // A small record and a filler make a lap without copying anything.
  shared.page.poke(layout::upRing, RecordHeader{half, 1, 0, 0});
  shared.page.poke(layout::upRing + half, RecordHeader{half, 0, 0, 0});
  for (std::uint64_t head = layout::upSize; head <= past; head += layout::upSize) {
    shared.page.setCursor(layout::upHead, static_cast<std::uint32_t>(head));
    ASSERT_TRUE(shared.up.next());
    ASSERT_FALSE(shared.up.next());
  }
  EXPECT_EQ(shared.upTail(), layout::upSize);
}

TEST(Rings, AHalfWrittenHeadIsNotBelieved) {
  SharedFile shared;
  shared.page.send("a", "");
  shared.page.poke(layout::upHead + 4, ~0U);
  EXPECT_FALSE(shared.up.next());
  shared.page.setCursor(layout::upHead, 64);
  EXPECT_EQ(shared.nextRequest().text, "a");
}

TEST(Rings, ARecordThatLiesEndsTheSession) {
  constexpr std::uint32_t data = layout::upRing + 64;
  for (const RecordHeader& lie : {RecordHeader{0, 1, data, 1},
                                  {127, 1, data, 1},
                                  {192, 1, data, 1},
                                  {128, 0, 0, 0},
                                  {128, 113, data, 0},
                                  {128, ~0U, data, 1},
                                  {128, 1, data, 65},
                                  {128, 1, data, ~0U},
                                  {128, 1, 0, 1},
                                  {128, 1, layout::fileSize, 1}}) {
    SharedFile shared;
    shared.page.send("a", "b");
    shared.page.poke(layout::upRing, lie);
    EXPECT_THROW(shared.up.next(), ProtocolError) << lie.size << ' ' << lie.textLength << ' ' << lie.dataOffset;
  }
}

TEST(Rings, ACursorThatPassesTheOtherEndsTheSession) {
  SharedFile shared;
  shared.page.send("a", "b");
  const Frame held = shared.nextRequest();
  shared.page.setCursor(layout::upHead, layout::upSize + 64);
  EXPECT_THROW(shared.up.next(), ProtocolError);
  shared.page.setCursor(layout::downTail, 64);
  EXPECT_THROW(shared.reply({"r", ""}), ProtocolError);
}

}  // namespace
}  // namespace pagecl::wire

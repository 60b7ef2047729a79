// The session on the real driver, for what a fixture cannot say: lanes, back-pressure, limits and broken frames.
#include "session/session.hpp"

#include <gmock/gmock.h>

#include <cstring>
#include <map>
#include <nlohmann/json.hpp>
#include <thread>

namespace pagecl::session {
namespace {

using nlohmann::json;
using testing::HasSubstr;
using wire::Lane;

class SessionTest : public testing::Test, private Output {
 protected:
  struct Reply {  // NOLINT(bugprone-exception-escape): making a null JSON value does not throw
    json body;
    Lane lane;
    std::string data;
  };

  /// Opens context 1 and queue 2.
  void open(Options options = {}) {
    session = std::make_unique<Session>(static_cast<Output&>(*this), std::move(options));
    ask(R"(["describe"],["createContext",1,[-2]],["createQueue",2,1,-2,0])");
  }

  void SetUp() override { open(); }
  void TearDown() override { session.reset(); }

  std::weak_ptr<void> receive(const std::string& text, Lane lane = Lane::port, const std::string& data = "") {
    wire::Bytes bytes = wire::Bytes::allocate(data.size());
    std::memcpy(bytes.view.data(), data.data(), data.size());
    std::weak_ptr<void> owner = bytes.owner;
    session->receive({lane, text, std::move(bytes)});
    return owner;
  }

  static std::string frame(int number, const std::string& calls, const std::string& flags = R"("ask":true,)") {
    return "{" + flags + R"("seq":)" + std::to_string(number) + R"(,"calls":[)" + calls + "]}";
  }

  const Reply& replyTo(int number) {
    while (!replies.contains(number)) {
      session->poll();
      std::this_thread::yield();
    }
    return replies[number];
  }

  const Reply& ask(const std::string& calls, const std::string& data = "") {
    receive(frame(++seq, calls), Lane::port, data);
    return replyTo(seq);
  }

  void reopen(Options options) {
    seq = 0;
    replies.clear();
    open(std::move(options));
  }

  static std::string failure(const Reply& reply) { return reply.body.value("/error/message"_json_pointer, ""); }

  std::unique_ptr<Session> session;
  std::map<int, Reply> replies;
  int seq = 0;

 private:
  wire::Bytes allocate(Lane /*lane*/, std::size_t size) override { return wire::Bytes::allocate(size); }
  void wake() override {}
  void send(wire::Frame sent) override {
    const json body = json::parse(sent.text);
    const auto* start = reinterpret_cast<const char*>(sent.data.view.data());
    if (body.contains("seq")) replies[body["seq"]] = {body, sent.lane, {start, start + sent.data.view.size()}};
  }
};

const std::string writeFour = R"(["write",2,3,4596,[0,0,0],[4,1,1],0,0,0,[0,4],false,)";
const std::string readFour = R"(["read",2,3,4595,[0,0,0],[4,1,1],0,0,0,4,null,null])";

TEST_F(SessionTest, FramesRunByNumberAcrossLanesAndAreAnsweredByTheirOwn) {
  receive(frame(3, readFour), Lane::shared);
  EXPECT_FALSE(session->accepts(Lane::shared));
  EXPECT_TRUE(session->accepts(Lane::port));
  receive(frame(2, R"(["createBuffer",3,1,1,4],)" + writeFour + "null,null]"), Lane::port, "abcd");
  EXPECT_EQ(replyTo(3).data, "abcd");
  EXPECT_EQ(replyTo(3).lane, Lane::shared);
  EXPECT_EQ(replyTo(2).lane, Lane::port);
  EXPECT_TRUE(session->accepts(Lane::shared));
}

TEST_F(SessionTest, AWriteBehindAUserEventGivesTheLanesMemoryBackAtOnce) {
  ask(R"(["createBuffer",3,1,1,4],["createUserEvent",4,1])");
  EXPECT_TRUE(receive(frame(++seq, writeFour + "[4],null]"), Lane::shared, "abcd").expired());
  receive(frame(++seq, R"(["clFinish",2])"));
  const int finish = seq;
  EXPECT_FALSE(replies.contains(finish));
  EXPECT_EQ(session->longestWait().count(), 0);
  EXPECT_EQ(ask(R"(["clSetUserEventStatus",4,0],)" + readFour).data, "abcd");
  EXPECT_EQ(failure(replyTo(finish)), "");
}

TEST_F(SessionTest, ReleasingAnUnsetUserEventEndsTheWaitsBehindIt) {
  ask(R"(["createUserEvent",3,1],["clEnqueueMarkerWithWaitList",2,[3],4])");
  EXPECT_THAT(failure(ask(R"(["release",3],["clWaitForEvents",[4]])")), HasSubstr("a user event ahead of it failed"));
}

TEST_F(SessionTest, AQuietQuestionLeavesAnEarlierFailureForTheNext) {
  receive(frame(++seq, R"(["clFlush",9],["clFlush",2])", R"("ask":true,"quiet":true,)"));
  EXPECT_EQ(failure(replyTo(seq)), "");
  EXPECT_THAT(failure(ask(R"(["clFlush",2])")), HasSubstr("an earlier clFlush failed: queue (9)"));
  EXPECT_EQ(failure(ask(R"(["clFlush",2])")), "");
}

TEST_F(SessionTest, MemoryIsLimitedAndReleasedMemoryCountsNoMore) {
  Options options;
  options.limits.memoryBytes = 1U << 20;
  reopen(options);
  ask(R"(["createBuffer",3,1,1,786432])");
  EXPECT_EQ(session->status().memoryBytes, 786432U);
  EXPECT_THAT(failure(ask(R"(["createBuffer",4,1,1,786432])")), HasSubstr("limit of 1 MiB"));
  EXPECT_EQ(failure(ask(R"(["release",3],["createBuffer",5,1,1,786432])")), "");
}

TEST_F(SessionTest, ObjectsSourceAndQueuedCommandsAreLimited) {
  Options options;
  options.limits.objects = 4;
  options.limits.sourceBytes = 8;
  options.limits.queuedCommands = 300;
  reopen(options);
  EXPECT_THAT(failure(ask(R"(["stage",[0,9]],["createProgram",3,1])", "123456789")),
              HasSubstr("Source text of a program"));
  std::string markers = R"(["createUserEvent",4,1])";
  for (int count = 0; count < 301; ++count) markers += R"(,["clEnqueueMarkerWithWaitList",2,[4],null])";
  EXPECT_THAT(failure(ask(markers)), HasSubstr("300 commands wait for user events"));
  EXPECT_THAT(failure(ask(R"(["createBuffer",5,1,1,4])")), HasSubstr("limit of 4 objects"));
}

TEST_F(SessionTest, MoreCommandsThanTheLimitOnlyWaitEvenWhileAUserEventIsUnset) {
  Options options;
  options.limits.queuedCommands = 100;
  reopen(options);
  std::string fills = R"(["createBuffer",3,1,1,4],["createUserEvent",4,1])";
  for (int count = 0; count < 4000; ++count) fills += R"(,["clEnqueueFillBuffer",2,3,[0,1],0,4,null,null])";
  EXPECT_EQ(ask(fills + "," + readFour, "x").data, "xxxx");
}

TEST_F(SessionTest, OnlyTheWaitsBehindAnUnsetUserEventAreFreeOfTheTimeLimit) {
  ask(R"(["createBuffer",3,1,1,268435456],["createUserEvent",4,1],["createQueue",5,1,-2,0])");
  receive(frame(++seq, R"(["clEnqueueMarkerWithWaitList",5,[4],null],["clFinish",5])"));
  EXPECT_EQ(session->longestWait().count(), 0);
  std::string fills;
  for (int count = 0; count < 20; ++count) fills += R"(["clEnqueueFillBuffer",2,3,[0,1],0,268435456,null,null],)";
  receive(frame(++seq, fills + R"(["clFinish",2])"), Lane::port, "x");
  EXPECT_TRUE(replies.contains(seq) || session->longestWait().count() > 0);
}

TEST_F(SessionTest, AWriteThatWaitsForNoUserEventKeepsItsPlaceInTheLaneAndItsFence) {
  ask(R"(["createBuffer",3,1,1,4],["createBuffer",4,1,1,268435456],["createUserEvent",5,1],["createQueue",6,1,-2,0],["clFinish",6])");
  const std::string slowThenWrite = R"(["clEnqueueFillBuffer",6,4,[0,1],0,268435456,null,null],)"
                                    R"(["write",6,3,4596,[0,0,0],[4,1,1],0,0,0,[0,4],true,null,null],)";
  EXPECT_EQ(ask(slowThenWrite + readFour, "abcd").data, "abcd");
}

TEST_F(SessionTest, StagedSourceEndsWithARefusedProgram) {
  EXPECT_THAT(failure(ask(R"(["stage",[0,3]],["createProgram",3,99])", "old")), HasSubstr("context (99)"));
  EXPECT_EQ(ask(R"(["stage",[0,3]],["createProgram",4,1],["clGetProgramInfo",4,4452])", "new").body["value"], "new");
}

TEST_F(SessionTest, AFailedUserEventIsReportedOnceAndTheQueueGoesOn) {
  ask(R"(["createUserEvent",3,1],["clEnqueueBarrierWithWaitList",2,[3],null],["clSetUserEventStatus",3,-5])");
  EXPECT_THAT(failure(ask(R"(["clFinish",2])")), HasSubstr("status -5: a user event"));
  EXPECT_EQ(failure(ask(R"(["clFinish",2])")), "");
}

TEST_F(SessionTest, ABrokenFrameEndsTheSession) {
  for (const char* text :
       {"", "{", "[]", R"({"seq":2})", R"({"seq":-1,"calls":[]})", R"({"seq":1,"calls":[]})",
        R"({"seq":2,"calls":[[]]})", R"({"seq":2,"calls":[[1]]})", R"({"ask":true,"seq":2,"calls":[]})",
        R"({"seq":0,"calls":[["clFlush",2]]})", R"({"seq":2,"calls":[["a",[[[[[[1]]]]]]]]})"}) {
    EXPECT_THROW(receive(text), wire::ProtocolError) << text;
  }
}

}  // namespace
}  // namespace pagecl::session

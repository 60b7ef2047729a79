// The session on the real driver, for what a fixture cannot say: lanes, back-pressure, limits and broken frames.
#include "session/session.hpp"

#include <gmock/gmock.h>

#include <cstring>
#include <map>
#include <nlohmann/json.hpp>
#include <thread>

#include "worker/parallel_copy.hpp"
#include "worker/thread_builder.hpp"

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
    session = std::make_unique<Session>(static_cast<Output&>(*this), builder, options);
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
    open(options);
  }

  static std::string failure(const Reply& reply) { return reply.body.value("/error/message"_json_pointer, ""); }

  worker::ThreadBuilder builder{"", [] {}};
  std::size_t copiedBytes = 0;
  std::unique_ptr<Session> session;
  std::map<int, Reply> replies;
  int seq = 0;

 private:
  wire::Bytes allocate(Lane /*lane*/, std::size_t size) override { return wire::Bytes::allocate(size); }
  void copy(std::byte* to, std::span<const std::byte> from) override {
    copier_.copy(to, from);
    copiedBytes += from.size();
  }
  void send(wire::Frame sent) override {
    const json body = json::parse(sent.text);
    const auto* start = reinterpret_cast<const char*>(sent.data.view.data());
    if (body.contains("seq")) replies[body["seq"]] = {body, sent.lane, {start, start + sent.data.view.size()}};
  }

  worker::ParallelCopy copier_{3};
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

TEST_F(SessionTest, AQuietReadLeavesAnEarlierFailureForTheNextWait) {
  ask(R"(["createBuffer",3,1,1,4],["createBuffer",4,1,1,4],["clEnqueueFillBuffer",2,4,[0,1],0,8,null,null],["clFlush",2])",
      "x");
  receive(frame(++seq, readFour, R"("ask":true,"quiet":true,)"));
  EXPECT_EQ(failure(replyTo(seq)), "");
  EXPECT_THAT(failure(ask(R"(["clFinish",2])")), HasSubstr("an earlier clEnqueueFillBuffer failed"));
}

TEST_F(SessionTest, OverABusTransfersOfEverySizePassThroughPageLockedMemoryWhole) {
  reopen({.directTypes = 0});
  ask(R"(["createBuffer",3,1,1,524288])");
  // The pool serves small reads, and transfers of 128 KiB or more. Only the large ones are copied again.
  for (const auto& [size, copies] :
       {std::pair<std::size_t, int>{4, 0}, {8192, 0}, {8193, 0}, {131072, 2}, {524287, 2}}) {
    std::string data(size, '\0');
    for (std::size_t at = 0; at < size; ++at) data[at] = static_cast<char>((at * 7 + size) % 251);
    copiedBytes = 0;
    const Reply& reply = ask(fmt::format(R"(["write",2,3,4596,[0,0,0],[{0},1,1],0,0,0,[0,{0}],false,null,null],)"
                                         R"(["read",2,3,4595,[0,0,0],[{0},1,1],0,0,0,{0},null,null])",
                                         size),
                             data);
    EXPECT_TRUE(reply.data == data) << size;
    EXPECT_EQ(copiedBytes, copies * size);
  }
}

TEST_F(SessionTest, OverABusReadsThatOutnumberThePoolsBlocksEachKeepTheirOwnBytes) {
  reopen({.directTypes = 0});
  // A long fill keeps the reads from ending before all of them are queued.
  ask(R"(["createBuffer",3,1,1,268435456],["clFinish",2])");
  receive(frame(++seq, R"(["clEnqueueFillBuffer",2,3,[0,1],0,268435456,null,null])", ""), Lane::port, "x");
  const int first = seq + 1;
  const auto sizeOf = [](int index) -> std::size_t { return index % 2 == 0 ? 4 : 131072; };
  for (int index = 0; index < 60; ++index) {
    receive(frame(++seq, fmt::format(R"(["clEnqueueFillBuffer",2,3,[0,1],0,{0},null,null],)"
                                     R"(["read",2,3,4595,[0,0,0],[{0},1,1],0,0,0,{0},null,null])",
                                     sizeOf(index))),
            Lane::port, std::string(1, static_cast<char>(index)));
  }
  for (int index = 0; index < 60; ++index) {
    EXPECT_TRUE(replyTo(first + index).data == std::string(sizeOf(index), static_cast<char>(index))) << index;
  }
}

TEST_F(SessionTest, OverABusAProfiledQueueKeepsItsOrderAndItsTimesAsItSwitchesDriverQueues) {
  reopen({.directTypes = 0});
  ask(R"(["createBuffer",3,1,1,4],["createBuffer",4,1,1,67108864],["createQueue",5,1,-2,2])");
  for (int event = 6; event < 10; ++event) {
    // A command with an event takes the queue with profiling, and 64 without one lead back to the other.
    std::string calls;
    for (int count = 0; count < 70; ++count) calls += R"(["clEnqueueFillBuffer",5,3,[0,1],0,4,null,null],)";
    calls += fmt::format(R"(["clEnqueueFillBuffer",5,4,[1,1],0,67108864,null,null],)"
                         R"(["clEnqueueCopyBuffer",5,4,3,67108860,0,4,null,{}],)"
                         R"(["read",5,3,4595,[0,0,0],[4,1,1],0,0,0,4,null,null])",
                         event);
    const char value = static_cast<char>('a' + event);
    EXPECT_EQ(ask(calls, {'x', value}).data, std::string(4, value));
    const json times = ask(fmt::format(R"(["getEventTimes",{}])", event)).body["value"];
    EXPECT_GT(times.at(2), 0);
    EXPECT_GE(times.at(3), times.at(2));
  }
}

TEST_F(SessionTest, AProgramInOpenCLC2Builds) {
  const std::string source = "kernel void k(global int* out) { out[get_global_linear_id()] = 1; }";
  const std::string calls = fmt::format(
      R"(["stage",[0,{}]],["createProgram",3,1],["build",3,[],"-cl-std=CL2.0"],["waitForBuild",3])", source.size());
  EXPECT_EQ(failure(ask(calls, source)), "");
}

TEST_F(SessionTest, StructsAreKnownFromTheBuildThatFoundAKernelsTypes) {
  const std::string source =
      "typedef struct { char tag; float2 at; } Point; struct pair { int n[2][3]; };"
      "kernel void step(Point point, global struct pair* pairs) {}";
  ask(fmt::format(R"(["stage",[0,{}]],["createProgram",3,1],["build",3,[],""],["waitForBuild",3])", source.size()),
      source);
  EXPECT_EQ(ask(R"(["createKernel",4,3,"step"])").body["value"]["parameters"][0]["bytes"], 16);
  // A reply that has come when `receive` returns has waited for no compiler.
  receive(frame(++seq, R"(["describeStruct",3,"Point"])"));
  EXPECT_EQ(replies.at(seq).body["value"]["fields"][1]["offset"], 8);
  receive(frame(++seq, R"(["describeStruct",3,"struct pair"])"));
  EXPECT_EQ(replies.at(seq).body["value"]["fields"][0]["type"], R"({"byteLength":24,"length":2,
      "element":{"byteLength":12,"length":3,"element":{"byteLength":4,"scalar":"int"}}})"_json);
  EXPECT_THAT(failure(ask(R"(["describeStruct",3,"Missing"])")), HasSubstr("the fields of Missing were not found"));
  EXPECT_THAT(failure(ask(R"x(["describeStruct",3,"int)"])x")), HasSubstr("takes a type's name"));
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
  const Reply& reply = ask(R"(["clFinish",2])");
  EXPECT_THAT(failure(reply), HasSubstr("status -5: a user event"));
  EXPECT_EQ(failure(ask(fmt::format(R"(["told",{}],["clFinish",2])", reply.body["error"]["cause"].dump()))), "");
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

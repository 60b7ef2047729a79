#include <gmock/gmock.h>

#include <thread>

#include "../scratch.hpp"
#include "os/files.hpp"
#include "os/paths.hpp"
#include "os/process.hpp"
#include "os/programs.hpp"

namespace pagecl::os {
namespace {

using namespace std::chrono_literals;
using Files = testing::InScratchFolder;

std::string parrot() { return (executablePath().parent_path() / "parrot.exe").string(); }

/// Returns whether the stream goes on.
bool readMore(const Handle& stream, std::string& text) {
  std::array<char, 10'000> block;
  const auto count = stream.read(std::as_writable_bytes(std::span(block)));
  text.append(block.data(), count.value_or(0));
  return count.has_value();
}

Exit awaitExit(const Process& process) {
  for (;; std::this_thread::sleep_for(1ms)) {
    if (const auto exit = process.exit()) return *exit;
  }
}

TEST(Command, GetsEachWordAsItIs) {
  std::vector<std::string> words{parrot()};
  std::string expected;
  for (const char* word :
       {"plain", "", "two words", "\"", "a\\", "a b\\", "\\\"", "\\\\\" x", "'$x' \"$@\"", "%PATH%&^", "*"}) {
    expected += '[' + words.emplace_back(word) + ']';
  }
  EXPECT_EQ(outputOf(words, 60s), expected);
}

TEST(Command, EchoesMoreThanItsPipesHoldAndEndsWithItsInput) {
  std::string sent(5 << 20, '\0');
  for (std::size_t index = 0; index < sent.size(); ++index) sent[index] = static_cast<char>(index % 251);
  Command command({parrot()});
  std::string heard;
  for (auto unsent = std::as_bytes(std::span(sent)); readMore(command.output(), heard);) {
    unsent = unsent.subspan(command.input().write(unsent).value_or(0));
    if (unsent.empty()) command.closeInput();
    std::array<Interest, 2> either{{{&command.output(), true}, {&command.input(), false, true}}};
    wait(either, std::nullopt);
  }
  EXPECT_TRUE(heard == sent);
  EXPECT_EQ(awaitExit(command).code, 7);
}

TEST(Command, ThatIsKilledHasNoStatusAndClosesItsOutput) {
  const Command command({parrot()});
  EXPECT_FALSE(command.exit());
  command.kill();
  Interest output{&command.output()};
  wait({&output, 1}, std::nullopt);
  EXPECT_TRUE(output.closed);
  EXPECT_EQ(awaitExit(command).code, std::nullopt);
}

TEST(Command, HasCrashedIfItsStatusIsAnyKindOfException) {
  const auto exitWith = [](std::uint32_t status) {
    return awaitExit(Command({"cmd", "/c", "exit", std::to_string(static_cast<int>(status))}));
  };
  EXPECT_EQ(exitWith(0xC0000005).description, "was ended by exception 0xc0000005 (access violation)");
  EXPECT_TRUE(exitWith(0x80000003).crashed);
  EXPECT_TRUE(exitWith(0xE06D7363).crashed);
  EXPECT_EQ(exitWith(0xFFFFFFFF).description, "exited with status -1");
}

TEST(Command, IsFoundOnThePathOrNamedAsMissing) {
  EXPECT_TRUE(isOnPath("cmd"));
  EXPECT_THAT([] { Command({"no-such-program"}); },
              ::testing::ThrowsMessage<std::system_error>(::testing::HasSubstr("cannot start no-such-program")));
}

TEST(Waiting, EndsWhenAnotherThreadRingsOrWritesToSharedMemory) {
  const Bell bell;
  const Handle memory = createMemoryFile(8192);
  const Handle writes = watchWrites(memory);
  std::array<Interest, 2> both{{{&bell.handle(), true}, {&writes, true}}};
  const auto readableAfter = [&](const std::function<void()>& action) {
    const std::jthread other(action);
    wait(both, std::nullopt);
    for (const Interest& interest : both) interest.handle->drain();
    return std::pair(both[0].readable, both[1].readable);
  };
  EXPECT_EQ(readableAfter([&] { bell.ring(); }), std::pair(true, false));
  EXPECT_EQ(readableAfter([&] { writeAt(memory, 64, std::array{std::byte{1}}); }), std::pair(false, true));
  wait(both, 2ms);
  EXPECT_FALSE(both[0].readable || both[1].readable);
}

TEST_F(Files, ALockIsSeenByOthersButNotByItsHolder) {
  constexpr std::uint64_t first = 1ULL << 61;
  const Locks ours(folder / "locks");
  EXPECT_TRUE(ours.tryTake(first + 1));
  EXPECT_FALSE(ours.othersHoldAny(first, 65536));
  {
    const Locks theirs(folder / "locks");
    EXPECT_FALSE(theirs.tryTake(first + 1));
    EXPECT_TRUE(theirs.tryTake(first + 2));
    EXPECT_TRUE(ours.othersHoldAny(first, 65536));
  }
  EXPECT_FALSE(ours.othersHoldAny(first, 65536));
}

TEST_F(Files, ANameInAnyScriptIsKeptAndAReplacementChangesTheStamp) {
  const auto file = folder / "Zoë 田中" / "ß𠮷.json";
  EXPECT_EQ(readFile(file), std::nullopt);
  replaceFile(file, "a\r\n");
  const std::string stamp = fileStamp(file);
  replaceFile(file, "b\r\n");
  EXPECT_NE(fileStamp(file), stamp);
  EXPECT_EQ(readFile(folder / L"Zo\u00eb \u7530\u4e2d" / L"\u00df\U00020BB7.json"), "b\r\n");
}

}  // namespace
}  // namespace pagecl::os

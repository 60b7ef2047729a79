// The input is a frame a line: its text, in which `#` stands for the next `seq`, then a tab and its data in base64.
// The frames run through a real session on the real driver, with the shortcuts of driver.cpp.
#include "session/session.hpp"

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>
#include <random>
#include <sstream>
#include <thread>

#include "require.hpp"
#include "wire/base64.hpp"
#include "wire/stream.hpp"
#include "worker/thread_builder.hpp"

extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* input, std::size_t size, std::size_t maxSize);

namespace {

using namespace pagecl;
using testing::require;

constexpr std::array edgeValues{"0",
                                "1",
                                "-1",
                                "2",
                                "3",
                                "7",
                                "64",
                                "4096",
                                "65536",
                                "524289",
                                "2147483648",
                                "4294967295",
                                "4294967296",
                                "9007199254740992",
                                "18446744073709551615",
                                "1e300",
                                "0.5",
                                "null",
                                "true",
                                "[]",
                                "[1,1,1]",
                                "\"\""};

class Replies final : public session::Output {
 public:
  wire::Bytes allocate(wire::Lane, std::size_t size) override { return wire::Bytes::allocate(size); }
  void send(wire::Frame frame) override {
    require(frame.text.size() <= wire::maxReplyText && frame.data.view.size() <= wire::maxDataOn(frame.lane),
            "a reply fits a frame");
    require(nlohmann::json::accept(frame.text), "a reply is JSON");
  }
};

std::vector<std::string> linesOf(const std::uint8_t* input, std::size_t size) {
  std::vector<std::string> lines;
  std::istringstream stream({input, input + size});
  for (std::string line; std::getline(stream, line);) lines.push_back(line);
  return lines;
}

wire::Frame frameOf(const std::string& line, wire::Lane lane, int& seq) {
  const std::size_t tab = std::min(line.find('\t'), line.size());
  wire::Frame frame{lane, line.substr(0, tab), {}};
  if (const auto mark = frame.text.find('#'); mark != line.npos) frame.text.replace(mark, 1, std::to_string(++seq));
  const std::string data = wire::decodeBase64(line.substr(std::min(tab + 1, line.size())));
  frame.data = wire::Bytes::allocate(data.size());
  std::copy_n(wire::bytesOf(data).begin(), data.size(), frame.data.view.begin());
  return frame;
}

/// Lets the device and the compiler finish, but does not wait for a user event that only a later frame can set.
void settle(session::Session& session) {
  while (session.poll() || session.longestWait().count() > 0)
    std::this_thread::sleep_for(std::chrono::microseconds(50));
}

/// Changing one argument, or the order of calls, reaches far more of the session than changing bytes does.
void mutateCalls(std::vector<std::string>& lines, std::minstd_rand& random) {
  const auto anyLine = [&] { return lines.begin() + static_cast<std::ptrdiff_t>(random() % lines.size()); };
  const auto choice = random() % 8;
  if (choice == 0) {
    lines.erase(anyLine());
  } else if (choice == 1) {
    lines.insert(anyLine(), std::string(*anyLine()));
  } else if (choice == 2) {
    std::iter_swap(anyLine(), anyLine());
  } else {
    std::string& line = *anyLine();
    const std::size_t textSize = std::min(line.find('\t'), line.size());
    const std::size_t start = line.find_first_of("-0123456789", random() % (textSize + 1));
    if (start >= textSize) return;
    const std::size_t length = line.find_first_not_of("-0123456789", start) - start;
    line.replace(start, length, choice < 5 ? std::to_string(random() % 24) : edgeValues[random() % edgeValues.size()]);
  }
}

}  // namespace

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* input, std::size_t size, std::size_t maxSize,
                                               unsigned seed) {
  std::minstd_rand random(seed);
  auto lines = linesOf(input, size);
  if (lines.empty() || random() % 5 == 0) return LLVMFuzzerMutate(input, size, maxSize);
  mutateCalls(lines, random);
  std::string text;
  for (const std::string& line : lines) text.append(line).append("\n");
  return text.copy(reinterpret_cast<char*>(input), maxSize);
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* input, std::size_t size) try {
  Replies replies;
  worker::ThreadBuilder builder("", [] {});
  session::Session session(replies, builder, {.limits = {.memoryBytes = 16 << 20, .objects = 256}});
  int seq = 0;
  for (const std::string& line : linesOf(input, size)) {
    const wire::Lane lane =
        line.size() % 2 == 0 && session.accepts(wire::Lane::port) ? wire::Lane::port : wire::Lane::shared;
    if (!session.accepts(lane)) break;
    session.receive(frameOf(line, lane, seq));
    settle(session);
  }
  require(session.status().memoryBytes <= 16 << 20, "the memory limit holds");
  return 0;
} catch (const wire::ProtocolError&) {
  return 0;
}

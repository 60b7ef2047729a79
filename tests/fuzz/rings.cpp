// The input is a script for both sides of the shared file. A step is a byte for the action, a 32-bit number, a 16-bit
// length and that many bytes of text. Until the page cheats, everything must arrive as it was sent.
#include "wire/rings.hpp"

#include <deque>

#include "page_model.hpp"
#include "require.hpp"
#include "wire/stripes.hpp"

namespace {

using namespace pagecl;
namespace layout = wire::layout;
using testing::Record;
using testing::require;

enum class Action : std::uint8_t {
  request,
  take,
  drop,
  reply,
  readReply,
  express,
  stripe,
  forgeExpress,
  forgeRecord,
  forgeCursor,
  tearCursor,
  count
};

constexpr std::size_t mostSteps = 200;

class Script {
 public:
  explicit Script(std::span<std::byte> file) : file_(file), page_(file), up_(file), down_(file) {}

  void step(Action action, std::uint32_t number, const std::string& text) {
    const auto record = [&] { return Record{'x' + text, std::string(number % (wire::maxSharedData + 1), text[0])}; };
    const std::uint32_t cursor = text[0] % 2 == 0 ? layout::upHead : layout::downTail;
    if (action == Action::request) request(record());
    if (action == Action::take) take();
    if (action == Action::drop) drop(number);
    if (action == Action::reply) reply(record());
    if (action == Action::readReply) readReply();
    if (action == Action::express) express({'x' + text.substr(0, 1100), std::string(number % 300, text[0])});
    if (action == Action::stripe) stripe(number, text[0]);
    if (action == Action::forgeExpress) page_.poke(layout::express + sizeof number * (text[0] & 7), number);
    if (action == Action::forgeRecord) page_.poke(lastRecord_ + sizeof number * (text[0] & 3), number);
    if (action == Action::forgeCursor) page_.setCursor(cursor, page_.peek<std::uint32_t>(cursor) + number);
    if (action == Action::tearCursor) page_.poke(cursor, number);
    honest = honest && action < Action::forgeExpress;
  }

  bool honest = true;

 private:
  void request(Record record) {
    const auto place = page_.send(record.text, record.data);
    if (!place) return;
    lastRecord_ = *place;
    requests_.push_back(std::move(record));
  }

  void express(Record record) {
    if (page_.sendExpress(record.text, record.data)) requests_.push_back(std::move(record));
  }

  /// Adds a stripe, drops some, or writes to both ends of a slot. A slot that is not there must be refused.
  void stripe(std::uint32_t number, char what) try {
    if (what % 3 == 0) {
      const wire::Bytes file = wire::Bytes::allocate(wire::stripe::fileSize);
      stripes_.add({file.owner, file.view.data()});
    } else if (what % 3 == 1) {
      stripes_.dropBelow(number % 8);
    } else {
      const wire::Bytes slot = stripes_.slot(what < 0 ? number : number % 32);
      stripes_.dropBelow(number % 2);
      slot.view.front() = slot.view.back() = std::byte{1};
    }
  } catch (const wire::ProtocolError&) {
    honest = false;
  }

  void take() {
    auto frame = up_.next();
    require(!honest || frame.has_value() == !requests_.empty(), "every request arrives");
    if (!frame) return;
    const auto data = frame->data.view;
    const bool isCopy =
        data.size() <= layout::expressRoom && (data.data() < file_.data() || data.data() > &file_.back());
    require(isCopy || (&data.front() >= &file_[layout::upRing] && &data.back() < &file_[layout::downRing]),
            "a request's data lies in the up ring, or is a small copy");
    held_.emplace_back(std::move(*frame), honest ? std::move(requests_.front()) : Record{});
    if (honest) requests_.pop_front();
  }

  void drop(std::uint32_t number) {
    if (held_.empty()) return;
    const auto done = held_.begin() + static_cast<std::ptrdiff_t>(number % held_.size());
    const auto& [frame, sent] = *done;
    require(!honest || (frame.text == sent.text && wire::textOf(frame.data.view) == sent.data), "held data is kept");
    held_.erase(done);
  }

  void reply(Record record) {
    record.text.resize(std::min(record.text.size(), wire::maxReplyText));
    wire::Bytes data = down_.allocate(record.data.size());
    std::memcpy(data.view.data(), record.data.data(), record.data.size());
    down_.send({wire::Lane::shared, record.text, std::move(data)});
    replies_.push_back(std::move(record));
  }

  void readReply() {
    down_.flush();
    if (!honest || replies_.empty()) return;
    require(page_.receive() == replies_.front(), "every reply arrives, in order");
    replies_.pop_front();
  }

  std::span<std::byte> file_;
  testing::PageModel page_;
  wire::UpRing up_;
  wire::DownRing down_;
  wire::Stripes stripes_;
  std::uint32_t lastRecord_ = layout::upRing;
  std::deque<Record> requests_;
  std::deque<Record> replies_;
  std::deque<std::pair<wire::Frame, Record>> held_;
};

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* input, std::size_t size) {
  static const wire::Bytes file = wire::Bytes::allocate(layout::fileSize);
  Script script(file.view);
  constexpr std::size_t headerSize = 7;
  try {
    for (std::size_t at = 0, steps = 0; at + headerSize <= size && steps < mostSteps; ++steps) {
      std::uint32_t number = 0;
      std::uint16_t length = 0;
      std::memcpy(&number, &input[at + 1], sizeof number);
      std::memcpy(&length, &input[at + 5], sizeof length);
      const auto action = static_cast<Action>(input[at] % static_cast<int>(Action::count));
      const std::size_t end = std::min(size, at + headerSize + length);
      script.step(action, number, {input + at + headerSize, input + end});
      at = end;
    }
  } catch (const wire::ProtocolError&) {
    require(!script.honest, "an honest page is never refused");
  }
  return 0;
}

// The page's side of the shared file, written from the protocol's description.
#pragma once

#include <array>
#include <cstring>
#include <optional>
#include <string>
#include <string_view>

#include "wire/rings.hpp"
#include "wire/stream.hpp"

namespace pagecl::testing {

struct Record {
  std::string text;
  std::string data;

  bool operator==(const Record&) const = default;
};

class PageModel {
 public:
  explicit PageModel(std::span<std::byte> file) : file_(file) {
    setCursor(wire::layout::upHead, 0);
    setCursor(wire::layout::downTail, 0);
    poke(wire::layout::express, wire::ExpressHeader{});
  }

  template <typename Value>
  void poke(std::size_t offset, const Value& value) {
    std::memcpy(&file_[offset], &value, sizeof value);
  }

  template <typename Value>
  [[nodiscard]] Value peek(std::size_t offset) const {
    Value value;
    std::memcpy(&value, &file_[offset], sizeof value);
    return value;
  }

  void setCursor(std::size_t offset, std::uint32_t value) { poke(offset, std::array{value, ~value}); }

  /// Returns the record's offset in the file, or nothing if the ring is full.
  std::optional<std::uint32_t> send(std::string_view text, std::string_view data) {
    using namespace wire::layout;
    const std::uint32_t dataStart = roundUp(sizeof(wire::RecordHeader) + text.size());
    const std::uint32_t size = dataStart + roundUp(data.size());
    const std::uint32_t room = upSize - head_ % upSize;
    const std::uint32_t filler = size > room ? room : 0;
    if (filler + size > upSize - (head_ - peek<std::uint32_t>(upTail))) return std::nullopt;
    if (filler > 0) poke(upRing + head_ % upSize, wire::RecordHeader{filler, 0, 0, 0});
    const std::uint32_t start = upRing + (head_ + filler) % upSize;
    poke(start, wire::RecordHeader{size, static_cast<std::uint32_t>(text.size()), start + dataStart,
                                   static_cast<std::uint32_t>(data.size())});
    text.copy(reinterpret_cast<char*>(&file_[start + sizeof(wire::RecordHeader)]), text.size());
    data.copy(reinterpret_cast<char*>(&file_[start + dataStart]), data.size());
    setCursor(upHead, head_ += filler + size);
    return start;
  }

  /// Returns false if the frame is too large, or the host has not taken the one before.
  bool sendExpress(std::string_view text, std::string_view data) {
    using namespace wire::layout;
    const std::size_t end = (sizeof(wire::ExpressHeader) + text.size() + data.size() + 3) / 4 * 4;
    if (end > expressRoom || peek<std::uint32_t>(expressTaken) != express_) return false;
    poke(express, wire::ExpressHeader{0, express_++, head_, static_cast<std::uint16_t>(text.size()),
                                      static_cast<std::uint16_t>(data.size())});
    (std::string(text) += data)
        .copy(reinterpret_cast<char*>(&file_[express + sizeof(wire::ExpressHeader)]), expressRoom);
    poke(express, wire::checksumOf(file_.subspan(express + 4, end - 4)));
    return true;
  }

  std::optional<Record> receive() {
    using namespace wire::layout;
    while (tail_ != peek<std::uint32_t>(downHead)) {
      const std::uint32_t start = downRing + tail_ % downSize;
      const auto header = peek<wire::RecordHeader>(start);
      Record record{std::string(wire::textOf(file_.subspan(start + sizeof header, header.textLength))),
                    std::string(wire::textOf(file_.subspan(header.dataOffset, header.dataLength)))};
      setCursor(downTail, tail_ += header.size);
      if (header.textLength > 0) return record;
    }
    return std::nullopt;
  }

 private:
  static std::uint32_t roundUp(std::size_t size) { return static_cast<std::uint32_t>((size + 63) / 64 * 64); }

  std::span<std::byte> file_;
  std::uint32_t head_ = 0;
  std::uint32_t tail_ = 0;
  std::uint32_t express_ = 1;
};

}  // namespace pagecl::testing

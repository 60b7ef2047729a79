#include "wire/stream.hpp"

#include <utility>

namespace pagecl::wire {

std::span<std::byte> Inbox::space() {
  return (body_.owner ? body_.view : std::as_writable_bytes(std::span(&length_, 1))).subspan(filled_);
}

std::optional<Bytes> Inbox::advance(std::size_t count) {
  filled_ += count;
  if (!space().empty()) return std::nullopt;
  filled_ = 0;
  if (body_.owner) return std::exchange(body_, {});
  if (length_ > limit_) {
    throw ProtocolError("a message of " + std::to_string(length_) + " bytes is over the limit of " +
                        std::to_string(limit_));
  }
  if (length_ == 0) return Bytes{};
  body_ = Bytes::allocate(length_);
  return std::nullopt;
}

void Outbox::push(std::string_view message) {
  const auto length = static_cast<std::uint32_t>(message.size());
  std::string& entry = queue_.emplace_back();
  entry.reserve(sizeof length + length);
  entry.append(reinterpret_cast<const char*>(&length), sizeof length).append(message);
  size_ += entry.size();
}

void Outbox::advance(std::size_t count) {
  size_ -= count;
  written_ += count;
  if (written_ < queue_.front().size()) return;
  queue_.pop_front();
  written_ = 0;
}

}  // namespace pagecl::wire

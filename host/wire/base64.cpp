#include "wire/base64.hpp"

#include <modp_b64.h>

#include "wire/frame.hpp"

namespace pagecl::wire {

void appendBase64(std::string& text, std::span<const std::byte> bytes) {
  const std::size_t start = text.size();
  const std::size_t size = bytes.size();
  text.resize(start + modp_b64_encode_len(size));
  text.resize(start + modp_b64_encode(&text[start], reinterpret_cast<const char*>(bytes.data()), size));
}

std::string decodeBase64(std::string_view text) {
  if (text.empty()) return {};
  // The decoder stores whole words, so it needs room past the last byte.
  std::string bytes(text.size() / 4 * 3 + 4, '\0');
  const std::size_t size = modp_b64_decode(bytes.data(), text.data(), text.size());
  if (size > bytes.size()) throw ProtocolError("the data is not base64");
  bytes.resize(size);
  return bytes;
}

}  // namespace pagecl::wire

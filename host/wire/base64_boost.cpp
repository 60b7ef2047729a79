#include <boost/beast/core/detail/base64.hpp>

#include "wire/base64.hpp"
#include "wire/frame.hpp"

namespace pagecl::wire {

namespace base64 = boost::beast::detail::base64;

void appendBase64(std::string& text, std::span<const std::byte> bytes) {
  const std::size_t start = text.size();
  text.resize(start + base64::encoded_size(bytes.size()));
  base64::encode(&text[start], bytes.data(), bytes.size());
}

std::string decodeBase64(std::string_view text) {
  // The decoder stops without complaint at the first letter that it does not know.
  const std::size_t padding = text.ends_with("==") ? 2 : text.ends_with('=') ? 1 : 0;
  if (text.size() % 4 != 0) throw ProtocolError("the data is not base64");
  std::string bytes(base64::decoded_size(text.size()), '\0');
  const auto [written, read] = base64::decode(bytes.data(), text.data(), text.size());
  if (read != text.size() - padding) throw ProtocolError("the data is not base64");
  bytes.resize(written);
  return bytes;
}

}  // namespace pagecl::wire

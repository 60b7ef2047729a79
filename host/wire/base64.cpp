#include "wire/base64.hpp"

#include <algorithm>
#include <boost/archive/iterators/base64_from_binary.hpp>
#include <boost/archive/iterators/binary_from_base64.hpp>
#include <boost/archive/iterators/transform_width.hpp>

#include "wire/frame.hpp"

namespace pagecl::wire {

namespace iterators = boost::archive::iterators;

void appendBase64(std::string& text, std::span<const std::byte> bytes) {
  using Encoder = iterators::base64_from_binary<iterators::transform_width<const char*, 6, 8>>;
  const auto* first = reinterpret_cast<const char*>(bytes.data());
  const std::size_t start = text.size();
  text.resize(start + (bytes.size() + 2) / 3 * 4, '=');
  std::copy(Encoder(first), Encoder(first + bytes.size()), &text[start]);
}

std::string decodeBase64(std::string_view text) try {
  using Decoder = iterators::transform_width<iterators::binary_from_base64<const char*>, 8, 6>;
  // The decoder would take padding for zeros, wherever it stands.
  const std::size_t letters = std::min(text.find('='), text.size());
  const std::string_view padding = text.substr(letters);
  if (text.size() % 4 != 0 || !std::string_view("==").starts_with(padding)) throw iterators::dataflow_exception();
  std::string bytes(letters * 3 / 4, '\0');
  std::copy_n(Decoder(text.data()), bytes.size(), bytes.begin());
  return bytes;
} catch (const iterators::dataflow_exception&) {
  throw ProtocolError("the data is not base64");
}

}  // namespace pagecl::wire

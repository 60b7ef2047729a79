#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>

namespace pagecl::wire {

void appendBase64(std::string& text, std::span<const std::byte> bytes);

/// Decodes padded base64. Throws `ProtocolError` for anything else.
std::string decodeBase64(std::string_view text);

}  // namespace pagecl::wire

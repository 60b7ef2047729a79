// The JSON that the extension's background and the supervisor exchange.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <span>
#include <string>
#include <string_view>

#include "wire/frame.hpp"

namespace pagecl::wire {

/// Parses a JSON object that nests at most 8 deep. Throws `ProtocolError`, as do the functions that read its fields.
nlohmann::json parseObject(std::string_view text);

const std::string& textField(const nlohmann::json& message, const char* name);
/// False if the field is left out.
bool flagField(const nlohmann::json& message, const char* name);

/// JSON text in which bytes that are not UTF-8 have become U+FFFD.
std::string serialise(const nlohmann::json& value);

/// The packet that carries a `frame` message to the worker.
std::string packetOfFrameMessage(const nlohmann::json& message);
/// The `frame` message for a reply. Whatever the reply holds, it is only ever the content of two strings.
std::string frameMessage(std::string_view text, std::span<const std::byte> data);

}  // namespace pagecl::wire

// The parts of PageCL work together only if their versions agree in the first two numbers.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string>

namespace pagecl::supervisor {

/// An extension states this number in its requests, and another machine in its greeting.
inline constexpr int protocolVersion = PAGECL_MAJOR * 1000 + PAGECL_MINOR;

/// Throws `Closed` unless the extension that has sent the request matches this host.
void requireMatchingExtension(const nlohmann::json& request);

/// If the last extension that connected does not match this host, this gives both versions and the cure.
std::optional<std::string> lastMismatch();

}  // namespace pagecl::supervisor

// JSON files that people edit by hand. Each function throws `std::invalid_argument` with the cause.
#pragma once

#include <cstdint>
#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace pagecl::settings {

/// Refuses a key that an object repeats, since one of its values would be lost.
nlohmann::json parseDocument(const std::string& text);

/// Whether two names differ only in capitals, spaces, hyphens and underscores.
bool isSameName(std::string_view typed, std::string_view name);

/// A later release may add keys, so most objects keep the ones that they do not know.
enum class OtherKeys : std::uint8_t { keep, refuse };

/// Renames each key that `isSameName` as one of `names` to that name. A key that looks like a mistyping of a name that
/// the object lacks is refused. Anything but an object is left as it is.
void respellKeys(nlohmann::json& object, const std::vector<std::string_view>& names,
                 OtherKeys others = OtherKeys::keep);

}  // namespace pagecl::settings

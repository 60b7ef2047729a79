#pragma once

#include <string>
#include <string_view>

namespace pagecl::settings {

/// The origin that a typed address means, written as a browser writes it: `HTTPS://Example.COM:443/a` gives
/// `https://example.com`. Throws `std::invalid_argument` with the cure if it means no http or https origin.
std::string normaliseOrigin(std::string_view address);

}  // namespace pagecl::settings

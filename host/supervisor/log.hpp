#pragma once

#include <string_view>

namespace pagecl::supervisor {

/// Adds a line to `host.log` in the state folder, and with `PAGECL_DEBUG` set also to standard error. Control
/// characters are replaced, since the text may be a page's. A log that cannot be written is no error.
void log(std::string_view line) noexcept;

}  // namespace pagecl::supervisor

#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace pagecl::supervisor {

/// Adds a line to `host.log` in the state folder, and with `PAGECL_DEBUG` set also to standard error. Control
/// characters are replaced, since the text may be a page's. A log that cannot be written is no error.
void log(std::string_view line) noexcept;

/// The first 100 different lines that this process has logged.
const std::vector<std::string>& loggedLines();

}  // namespace pagecl::supervisor

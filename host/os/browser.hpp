// The browser that started this process.
#pragma once

#include <cstddef>
#include <string_view>

#include "os/handle.hpp"

namespace pagecl::os {

/// Opens the regular file of exactly `size` bytes that starts with `nonce`. Only the folders in which the browser's
/// profile keeps origins' private file systems are searched. Throws `std::runtime_error` with a reason that names no
/// path, since the page reads it.
Handle openOriginPrivateFile(std::string_view nonce, std::size_t size);

}  // namespace pagecl::os

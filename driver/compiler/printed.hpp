#pragma once

#include <string>
#include <string_view>

namespace pagecl::driver {

/// The text of the `printf` calls that kernels have recorded in a `PageclPrintBuffer`. A stray write may have damaged
/// the records, so any bytes are safe to pass.
std::string formatPrinted(std::string_view records);

}  // namespace pagecl::driver

#pragma once

#include "driver/api/device.hpp"

namespace pagecl::driver::cpu {

/// Its commands run on the session's thread and its helpers, so each has ended when its last step returns.
std::unique_ptr<Device> makeDevice(Facts facts);

}  // namespace pagecl::driver::cpu

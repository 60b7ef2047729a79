#pragma once

#include "driver/api/device.hpp"

namespace pagecl::driver::gpu {

/// All of its memory is one storage buffer of WebGPU, so pointers are numbers and buffers can alias.
std::unique_ptr<Device> makeDevice(Facts facts);

}  // namespace pagecl::driver::gpu

// Turns a colour into a pixel.
#pragma once

#include "opencl/api.hpp"

namespace pagecl::driver {

/// `color` is as `clEnqueueFillImage` takes it, and the format is one that the device offers.
std::string pixelOf(const cl_image_format& format, const void* color);

}  // namespace pagecl::driver

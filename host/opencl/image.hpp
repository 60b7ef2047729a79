// Image formats and sizes.
#pragma once

#include <array>

#include "opencl/api.hpp"
#include "opencl/region.hpp"

namespace pagecl::opencl {

/// The bytes of one pixel. Fails if OpenCL has no such format.
std::size_t pixelSize(const cl_image_format& format);

std::vector<cl_image_format> supportedFormats(cl_context context, cl_mem_flags flags, cl_mem_object_type type);

/// The name of an image type in OpenCL C, such as `image2d_t`. Fails if `type` is not an image type.
std::string_view imageTypeName(cl_mem_object_type type);

/// The largest image of a type. An array's layers are its last dimension, as in the origins of transfers.
Triple largestImage(cl_device_id device, cl_mem_object_type type);

cl_image_desc describeImage(cl_mem_object_type type, const Triple& extent, cl_mem buffer);

/// A colour as `clEnqueueFillImage` takes it for this format: four floats, or four signed or unsigned integers.
std::array<cl_uint, 4> fillColor(const cl_image_format& format, const std::array<double, 4>& color);

}  // namespace pagecl::opencl

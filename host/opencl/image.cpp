#include "opencl/image.hpp"

#include <bit>
#include <cmath>
#include <cstdint>

namespace pagecl::opencl {
namespace {

std::size_t channelCount(cl_channel_order order) {
  switch (order) {
    case CL_R:
    case CL_A:
    case CL_INTENSITY:
    case CL_LUMINANCE:
    case CL_DEPTH:
      return 1;
    case CL_RG:
    case CL_RA:
      return 2;
    case CL_RGBA:
    case CL_BGRA:
    case CL_ARGB:
    case CL_ABGR:
    case CL_sRGBA:
    case CL_sBGRA:
      return 4;
    default:
      return 0;
  }
}

std::size_t channelSize(cl_channel_type type) {
  switch (type) {
    case CL_SNORM_INT8:
    case CL_UNORM_INT8:
    case CL_SIGNED_INT8:
    case CL_UNSIGNED_INT8:
      return 1;
    case CL_SNORM_INT16:
    case CL_UNORM_INT16:
    case CL_SIGNED_INT16:
    case CL_UNSIGNED_INT16:
    case CL_HALF_FLOAT:
      return 2;
    case CL_SIGNED_INT32:
    case CL_UNSIGNED_INT32:
    case CL_FLOAT:
      return 4;
    default:
      return 0;
  }
}

}  // namespace

std::size_t pixelSize(const cl_image_format& format) {
  const auto [order, type] = format;
  if (order == CL_RGB || order == CL_RGBx) {
    if (type == CL_UNORM_SHORT_565 || type == CL_UNORM_SHORT_555) return 2;
    if (type == CL_UNORM_INT_101010) return 4;
  }
  const std::size_t size = channelCount(order) * channelSize(type);
  if (size == 0) {
    fail(CL_INVALID_IMAGE_FORMAT_DESCRIPTOR, "channelOrder {:#x} with channelType {:#x} is not an image format", order,
         type);
  }
  return size;
}

std::vector<cl_image_format> supportedFormats(cl_context context, cl_mem_flags flags, cl_mem_object_type type) {
  constexpr std::string_view action = "list image formats";
  cl_uint count = 0;
  check(clGetSupportedImageFormats(context, flags, type, 0, nullptr, &count), action);
  std::vector<cl_image_format> formats(count);
  if (count > 0) check(clGetSupportedImageFormats(context, flags, type, count, formats.data(), nullptr), action);
  // A format whose pixel size is not certain cannot be copied safely.
  std::erase_if(formats, [](const cl_image_format& format) {
    try {
      return pixelSize(format) == 0;
    } catch (const Error&) {
      return true;
    }
  });
  return formats;
}

std::string_view imageTypeName(cl_mem_object_type type) {
  switch (type) {
    case CL_MEM_OBJECT_IMAGE1D:
      return "image1d_t";
    case CL_MEM_OBJECT_IMAGE1D_BUFFER:
      return "image1d_buffer_t";
    case CL_MEM_OBJECT_IMAGE1D_ARRAY:
      return "image1d_array_t";
    case CL_MEM_OBJECT_IMAGE2D:
      return "image2d_t";
    case CL_MEM_OBJECT_IMAGE2D_ARRAY:
      return "image2d_array_t";
    case CL_MEM_OBJECT_IMAGE3D:
      return "image3d_t";
    default:
      fail(CL_INVALID_VALUE, "{:#x} is not an image type such as CL_MEM_OBJECT_IMAGE2D", type);
  }
}

Triple largestImage(cl_device_id device, cl_mem_object_type type) {
  const auto limit = [&](cl_device_info name) { return query<std::size_t>(clGetDeviceInfo, device, name); };
  const std::size_t width = limit(CL_DEVICE_IMAGE2D_MAX_WIDTH);
  switch (type) {
    case CL_MEM_OBJECT_IMAGE1D:
      return {width, 1, 1};
    case CL_MEM_OBJECT_IMAGE1D_BUFFER:
      return {limit(CL_DEVICE_IMAGE_MAX_BUFFER_SIZE), 1, 1};
    case CL_MEM_OBJECT_IMAGE1D_ARRAY:
      return {width, limit(CL_DEVICE_IMAGE_MAX_ARRAY_SIZE), 1};
    case CL_MEM_OBJECT_IMAGE2D:
      return {width, limit(CL_DEVICE_IMAGE2D_MAX_HEIGHT), 1};
    case CL_MEM_OBJECT_IMAGE2D_ARRAY:
      return {width, limit(CL_DEVICE_IMAGE2D_MAX_HEIGHT), limit(CL_DEVICE_IMAGE_MAX_ARRAY_SIZE)};
    default:
      return {limit(CL_DEVICE_IMAGE3D_MAX_WIDTH), limit(CL_DEVICE_IMAGE3D_MAX_HEIGHT),
              limit(CL_DEVICE_IMAGE3D_MAX_DEPTH)};
  }
}

cl_image_desc describeImage(cl_mem_object_type type, const Triple& extent, cl_mem buffer) {
  cl_image_desc description{};
  description.image_type = type;
  description.image_width = extent[0];
  description.image_height = type == CL_MEM_OBJECT_IMAGE1D_ARRAY ? 1 : extent[1];
  description.image_depth = type == CL_MEM_OBJECT_IMAGE3D ? extent[2] : 1;
  if (type == CL_MEM_OBJECT_IMAGE1D_ARRAY) description.image_array_size = extent[1];
  if (type == CL_MEM_OBJECT_IMAGE2D_ARRAY) description.image_array_size = extent[2];
  description.buffer = buffer;
  return description;
}

std::array<cl_uint, 4> fillColor(const cl_image_format& format, const std::array<double, 4>& color) {
  const cl_channel_type type = format.image_channel_data_type;
  const bool isSigned = type >= CL_SIGNED_INT8 && type <= CL_SIGNED_INT32;
  const bool isUnsigned = type >= CL_UNSIGNED_INT8 && type <= CL_UNSIGNED_INT32;
  const double least = isSigned ? CL_INT_MIN : 0.0;
  const double most = isSigned ? CL_INT_MAX : static_cast<double>(CL_UINT_MAX);
  std::array<cl_uint, 4> words{};
  for (std::size_t channel = 0; channel < words.size(); ++channel) {
    const double value = color[channel];
    if (!isSigned && !isUnsigned) {
      if (std::abs(value) > CL_FLT_MAX) fail(CL_INVALID_VALUE, "color[{}] is {}, which no float holds", channel, value);
      words[channel] = std::bit_cast<cl_uint>(static_cast<float>(value));
    } else if (value >= least && value <= most && value == std::trunc(value)) {
      words[channel] = static_cast<cl_uint>(static_cast<std::int64_t>(value));
    } else {
      fail(CL_INVALID_VALUE, "color[{}] is {}, but this image takes integers from {} to {}", channel, value, least,
           most);
    }
  }
  return words;
}

}  // namespace pagecl::opencl

#include "driver/api/pixels.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

namespace pagecl::driver {
namespace {

/// The colour's components in the order in which the pixel holds them.
std::vector<int> componentsOf(cl_channel_order order) {
  switch (order) {
    case CL_A:
      return {3};
    case CL_RG:
      return {0, 1};
    case CL_RA:
      return {0, 3};
    case CL_RGBA:
      return {0, 1, 2, 3};
    case CL_BGRA:
      return {2, 1, 0, 3};
    case CL_ARGB:
      return {3, 0, 1, 2};
    default:
      return {0};
  }
}

std::string bytesOf(auto value) { return {reinterpret_cast<const char*>(&value), sizeof value}; }

template <class Integer>
std::string saturated(double value) {
  using Limits = std::numeric_limits<Integer>;
  return bytesOf(static_cast<Integer>(std::clamp<double>(value, Limits::min(), Limits::max())));
}

template <class Integer>
std::string normalized(float value) {
  return saturated<Integer>(std::rint(value * std::numeric_limits<Integer>::max()));
}

std::string channelOf(cl_channel_type type, cl_uint word) {
  const auto real = std::bit_cast<float>(word);
  const auto integer = static_cast<cl_int>(word);
  switch (type) {
    case CL_SNORM_INT8:
      return normalized<cl_char>(real);
    case CL_SNORM_INT16:
      return normalized<cl_short>(real);
    case CL_UNORM_INT8:
      return normalized<cl_uchar>(real);
    case CL_UNORM_INT16:
      return normalized<cl_ushort>(real);
    case CL_SIGNED_INT8:
      return saturated<cl_char>(integer);
    case CL_SIGNED_INT16:
      return saturated<cl_short>(integer);
    case CL_UNSIGNED_INT8:
      return saturated<cl_uchar>(word);
    case CL_UNSIGNED_INT16:
      return saturated<cl_ushort>(word);
    case CL_HALF_FLOAT: {
      const auto half = static_cast<__fp16>(real);
      return {reinterpret_cast<const char*>(&half), sizeof half};
    }
    default:
      return bytesOf(word);
  }
}

}  // namespace

std::string pixelOf(const cl_image_format& format, const void* color) {
  std::string pixel;
  for (const int component : componentsOf(format.image_channel_order)) {
    pixel += channelOf(format.image_channel_data_type, static_cast<const cl_uint*>(color)[component]);
  }
  return pixel;
}

}  // namespace pagecl::driver

#include "session/objects/device.hpp"

#include <algorithm>

namespace pagecl::session {

Platform::Platform(cl_platform_id raw)
    : raw(raw), name(opencl::query<std::string>(clGetPlatformInfo, raw, CL_PLATFORM_NAME)) {
  // The specification fixes the form "OpenCL 1.2 ...".
  const auto text = opencl::query<std::string>(clGetPlatformInfo, raw, CL_PLATFORM_VERSION);
  if (text.size() >= 10) version = (text[7] - '0') * 100 + (text[9] - '0') * 10;
}

cl_ulong Platform::rebase(cl_ulong time) {
  // Thirteen days, for commands that ran before the first one that was asked about.
  constexpr cl_ulong margin = 1ULL << 50;
  if (!epoch_) epoch_ = time - std::min(time, margin);
  return time - std::min(time, *epoch_);
}

Device::Device(Ref<Platform> platform, Handle<cl_device_id> handle)
    : platform(std::move(platform)),
      handle(std::move(handle)),
      name(info<std::string>(CL_DEVICE_NAME)),
      type(info<cl_device_type>(CL_DEVICE_TYPE)),
      largestBuffer(info<cl_ulong>(CL_DEVICE_MAX_MEM_ALLOC_SIZE)),
      localBytes(info<cl_ulong>(CL_DEVICE_LOCAL_MEM_SIZE)),
      largestGroup(info<std::vector<std::size_t>>(CL_DEVICE_MAX_WORK_ITEM_SIZES)) {
  largestGroup.resize(3, 1);
}

void Device::requireVersion(int version, std::string_view feature) const {
  if (platform->version < version) {
    fail(CL_INVALID_OPERATION, "{} has no {}, which came with OpenCL {}.{}", name, feature, version / 100,
         version / 10 % 10);
  }
}

}  // namespace pagecl::session

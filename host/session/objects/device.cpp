#include "session/objects/device.hpp"

#include <algorithm>

namespace pagecl::session {

namespace {

/// The specification fixes the form "OpenCL 1.2 ...".
int versionIn(const std::string& text) { return text.size() < 10 ? 0 : (text[7] - '0') * 100 + (text[9] - '0') * 10; }

}  // namespace

Platform::Platform(cl_platform_id raw)
    : raw(raw),
      name(opencl::query<std::string>(clGetPlatformInfo, raw, CL_PLATFORM_NAME)),
      version(versionIn(opencl::query<std::string>(clGetPlatformInfo, raw, CL_PLATFORM_VERSION))) {}

cl_ulong Platform::rebase(cl_ulong time) {
  // The new zero lies thirteen days before the first time that is seen, so that the times of earlier commands stay
  // positive.
  constexpr cl_ulong margin = 1ULL << 50;
  if (!epoch_) epoch_ = time - std::min(time, margin);
  return time - std::min(time, *epoch_);
}

Device::Device(Ref<Platform> platform, Handle<cl_device_id> handle)
    : platform(std::move(platform)),
      handle(std::move(handle)),
      name(info<std::string>(CL_DEVICE_NAME)),
      version(std::min(this->platform->version, versionIn(info<std::string>(CL_DEVICE_VERSION)))),
      type(info<cl_device_type>(CL_DEVICE_TYPE)),
      largestBuffer(info<cl_ulong>(CL_DEVICE_MAX_MEM_ALLOC_SIZE)),
      localBytes(info<cl_ulong>(CL_DEVICE_LOCAL_MEM_SIZE)),
      hasNonUniformGroups(version >= 300 ? info<cl_bool>(CL_DEVICE_NON_UNIFORM_WORK_GROUP_SUPPORT) != CL_FALSE
                                         : version >= 200),
      mostItemsInGroup(info<std::size_t>(CL_DEVICE_MAX_WORK_GROUP_SIZE)),
      largestGroup(info<std::vector<std::size_t>>(CL_DEVICE_MAX_WORK_ITEM_SIZES)) {
  largestGroup.resize(3, 1);
}

void Device::requireVersion(int needed, std::string_view feature) const {
  if (platform->version < needed) {
    fail(CL_INVALID_OPERATION, "{} has no {}, which came with OpenCL {}.{}", name, feature, needed / 100,
         needed / 10 % 10);
  }
}

}  // namespace pagecl::session

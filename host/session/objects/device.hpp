// Platforms and devices, with the facts that calls are checked against.
#pragma once

#include <optional>

#include "session/objects/objects.hpp"

namespace pagecl::session {

struct Platform final : Object {
  static constexpr cl_int invalid = CL_INVALID_PLATFORM;
  static constexpr std::string_view noun = "a platform";

  explicit Platform(cl_platform_id raw);

  /// Some clocks count nanoseconds since 1970, which a JavaScript number cannot hold. This moves their zero closer.
  cl_ulong rebase(cl_ulong time);

  cl_platform_id raw;
  std::string name;
  /// 120 for OpenCL 1.2.
  int version = 0;

 private:
  std::optional<cl_ulong> epoch_;
};

struct Device final : Object {
  static constexpr cl_int invalid = CL_INVALID_DEVICE;
  static constexpr std::string_view noun = "a device";

  Device(Ref<Platform> platform, Handle<cl_device_id> handle);

  template <class Value>
  [[nodiscard]] Value info(cl_device_info what) const {
    return opencl::query<Value>(clGetDeviceInfo, handle.get(), what);
  }
  /// A driver's table of functions ends at its version, so a newer function must not even be called.
  void requireVersion(int needed, std::string_view feature) const;
  /// From OpenCL 2.1 on, a command may have a size of 0, and then only orders others.
  [[nodiscard]] bool takesEmptyCommands() const { return version >= 210; }

  Ref<Platform> platform;
  Handle<cl_device_id> handle;
  std::string name;
  /// 120 for OpenCL 1.2. It can be below the platform's.
  int version;
  cl_device_type type;
  cl_ulong largestBuffer;
  cl_ulong localBytes;
  bool hasNonUniformGroups;
  std::size_t mostItemsInGroup;
  std::vector<std::size_t> largestGroup;
};

}  // namespace pagecl::session

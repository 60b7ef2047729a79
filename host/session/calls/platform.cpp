// Platforms, devices and sub-devices.
#include <algorithm>

#include "session/calls/features.hpp"
#include "session/calls/info.hpp"
#include "session/generated/calls.hpp"

namespace pagecl::session::calls {
namespace {

/// Calls `clGetPlatformIDs` or `clGetDeviceIDs`. Drivers report an empty list as an error, which is ignored.
template <class Raw, class Function, class... Bound>
std::vector<Raw> listIds(Function function, Bound... arguments) {
  cl_uint count = 0;
  if (function(arguments..., 0, nullptr, &count) != CL_SUCCESS) return {};
  std::vector<Raw> ids(count);
  if (count == 0 || function(arguments..., count, ids.data(), nullptr) != CL_SUCCESS) return {};
  return ids;
}

std::string_view typeWord(cl_device_type type) {
  if ((type & CL_DEVICE_TYPE_CPU) != 0) return "cpu";
  if ((type & CL_DEVICE_TYPE_GPU) != 0) return "gpu";
  return (type & CL_DEVICE_TYPE_ACCELERATOR) != 0 ? "accelerator" : "custom";
}

Json describeDevice(std::int64_t id, const Device& device) {
  const auto allExtensions = device.info<std::string>(CL_DEVICE_EXTENSIONS);
  const std::string extensions = offeredExtensions(allExtensions);
  return {
      {"id", id},
      {"name", device.name},
      {"vendor", device.info<std::string>(CL_DEVICE_VENDOR)},
      {"version", device.info<std::string>(CL_DEVICE_VERSION)},
      {"driver", device.info<std::string>(CL_DRIVER_VERSION)},
      {"type", typeWord(device.type)},
      {"typeBits", device.type},
      {"integrated", typeWord(device.type) == "gpu" && device.info<cl_bool>(CL_DEVICE_HOST_UNIFIED_MEMORY) != CL_FALSE},
      {"computeUnits", device.info<cl_uint>(CL_DEVICE_MAX_COMPUTE_UNITS)},
      {"clockMHz", device.info<cl_uint>(CL_DEVICE_MAX_CLOCK_FREQUENCY)},
      {"memoryBytes", device.info<cl_ulong>(CL_DEVICE_GLOBAL_MEM_SIZE)},
      {"maxBufferBytes", device.largestBuffer},
      {"localMemoryBytes", device.localBytes},
      {"maxWorkGroupSize", device.mostItemsInGroup},
      {"images", device.info<cl_bool>(CL_DEVICE_IMAGE_SUPPORT) != CL_FALSE},
      {"fp64", extensions.find("cl_khr_fp64") != std::string::npos},
      {"fp64Emulated", allExtensions.find("cl_pagecl_emulated_fp64") != std::string::npos},
      {"software", allExtensions.find("cl_pagecl_software_gpu") != std::string::npos},
      {"fp16", extensions.find("cl_khr_fp16") != std::string::npos},
      {"extensions", extensions}};
}

Json describePlatforms(State& state) {
  // Fills, barriers and argument information, which the guards rest on, came with this version.
  constexpr int oldestVersion = 120;
  Json::array_t platforms;
  std::size_t place = 0;
  for (cl_platform_id raw : listIds<cl_platform_id>(clGetPlatformIDs)) {
    const auto platform = std::make_shared<Platform>(raw);
    if (platform->version < oldestVersion) continue;
    const std::int64_t id = state.objects.addPermanent(platform);
    Json devices = Json::array();
    for (cl_device_id rawDevice : listIds<cl_device_id>(clGetDeviceIDs, raw, CL_DEVICE_TYPE_ALL)) {
      if (state.onlyDevice && place++ != *state.onlyDevice) continue;
      const auto device = std::make_shared<Device>(platform, opencl::own(rawDevice));
      devices.push_back(describeDevice(state.objects.addPermanent(device), *device));
      devices.back()["builtIn"] = state.options.builtIn;
    }
    if (!state.onlyDevice || !devices.empty())
      platforms.push_back(
          {{"id", id}, {"name", platform->name}, {"devices", devices}, {"cpuAsGpu", state.options.cpuAsGpu}});
  }
  // Many programs just take the first platform, so the platforms without devices go last.
  std::stable_partition(platforms.begin(), platforms.end(),
                        [](const Json& platform) { return !platform["devices"].empty(); });
  return platforms;
}

/// The driver reads the list up to its terminator, so that must be where the scheme puts it.
std::vector<cl_device_partition_property> partitionList(const Device& device, std::vector<std::int64_t> properties) {
  while (!properties.empty() && properties.back() == 0) properties.pop_back();
  const auto schemes = device.info<std::vector<cl_device_partition_property>>(CL_DEVICE_PARTITION_PROPERTIES);
  if (properties.empty() || properties[0] == 0 || std::ranges::find(schemes, properties[0]) == schemes.end()) {
    fail(CL_INVALID_VALUE, "{} cannot be partitioned in that way; see CL_DEVICE_PARTITION_PROPERTIES", device.name);
  }
  const auto units = device.info<cl_uint>(CL_DEVICE_MAX_COMPUTE_UNITS);
  const bool byDomain = properties[0] == CL_DEVICE_PARTITION_BY_AFFINITY_DOMAIN;
  const bool countsFit = std::all_of(properties.begin() + 1, properties.end(),
                                     [&](std::int64_t count) { return count > 0 && (byDomain || count <= units); });
  if (properties.size() < 2 || !countsFit ||
      (properties[0] != CL_DEVICE_PARTITION_BY_COUNTS && properties.size() > 2)) {
    fail(CL_INVALID_DEVICE_PARTITION_COUNT, "properties must be a scheme and its counts, within the {} compute units",
         units);
  }
  std::vector<cl_device_partition_property> list(properties.begin(), properties.end());
  list.resize(list.size() + 2, 0);
  return list;
}

void requireHostTimer(const Device& device) {
  device.requireVersion(210, "host timer");
  if (opencl::query<cl_ulong>(clGetPlatformInfo, device.platform->raw, CL_PLATFORM_HOST_TIMER_RESOLUTION) == 0) {
    fail(CL_INVALID_OPERATION, "{} has no host timer", device.name);
  }
}

}  // namespace

Outcome configure(State& state, const Configure& call) {
  if (state.nextSeq != 1 || state.description) fail(CL_INVALID_OPERATION, "a session is configured by its first call");
  state.metered = call.meter;
  if (call.device >= 0) state.onlyDevice = call.device;
  return {};
}

Outcome describe(State& state, const Describe& /*call*/) {
  if (!state.description) state.description = describePlatforms(state);
  return Outcome::of(*state.description);
}

Outcome getPlatformInfo(const GetPlatformInfo& call) {
  return Outcome::of(
      asOffered(call.name, driverInfo("Platform", call.name, clGetPlatformInfo, call.platform->raw).value));
}

Outcome getDeviceInfo(const GetDeviceInfo& call) {
  return Outcome::of(
      asOffered(call.name, driverInfo("Device", call.name, clGetDeviceInfo, call.device->handle.get()).value));
}

Outcome createSubDevices(Objects& objects, const CreateSubDevices& call) {
  constexpr std::string_view action = "partition the device";
  const auto properties = partitionList(*call.device, call.properties);
  cl_device_id parent = call.device->handle.get();
  cl_uint count = 0;
  check(clCreateSubDevices(parent, properties.data(), 0, nullptr, &count), action);
  objects.requireRoom(call.firstId, count);
  std::vector<cl_device_id> raws(count);
  check(clCreateSubDevices(parent, properties.data(), count, raws.data(), nullptr), action);
  NewId id = call.firstId;
  for (cl_device_id raw : raws) {
    objects.add({id.value++}, std::make_shared<Device>(call.device->platform, opencl::own(raw)));
  }
  return Outcome::of(count);
}

Outcome getDeviceAndHostTimer(const GetDeviceAndHostTimer& call) {
  requireHostTimer(*call.device);
  cl_ulong device = 0;
  cl_ulong host = 0;
  check(clGetDeviceAndHostTimer(call.device->handle.get(), &device, &host), "read its timers");
  return Outcome::of({{"device", call.device->platform->rebase(device)}, {"host", host}});
}

Outcome getHostTimer(const GetHostTimer& call) {
  requireHostTimer(*call.device);
  cl_ulong host = 0;
  check(clGetHostTimer(call.device->handle.get(), &host), "read its timer");
  return Outcome::of(host);
}

}  // namespace pagecl::session::calls

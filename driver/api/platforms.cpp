// The platforms, each with one device.
#include <algorithm>

#include "driver/api/objects.hpp"
#include "driver/cpu/device.hpp"
#include "driver/driver.hpp"
#include "driver/webgpu/device.hpp"

namespace pagecl::driver {
namespace {

std::deque<_cl_device_id> devices;
std::string version;
std::vector<cl_image_format> formats;

/// The rest is kept for programs' constants and for the scratch memory of commands.
std::size_t usableBytes(const Device& device) { return device.facts.memoryBytes - device.facts.memoryBytes / 16; }

std::map<cl_device_info, std::string> textAnswers(const Device& device) {
  return {{CL_DEVICE_NAME, device.facts.name},
          {CL_DEVICE_VENDOR, "PageCL"},
          {CL_DRIVER_VERSION, version},
          {CL_DEVICE_PROFILE, "FULL_PROFILE"},
          {CL_DEVICE_VERSION, device.isGpu() ? "OpenCL 1.2 WebGPU" : "OpenCL 1.2 WebAssembly"},
          {CL_DEVICE_OPENCL_C_VERSION, "OpenCL C 1.2 "},
          {CL_DEVICE_EXTENSIONS, device.facts.extensions},
          {CL_DEVICE_BUILT_IN_KERNELS, ""}};
}

/// The answers of 32 bits. A browser does not tell its processor's clock or caches.
std::map<cl_device_info, cl_uint> wordAnswers(const Device& device) {
  std::map<cl_device_info, cl_uint> words{{CL_DEVICE_MAX_COMPUTE_UNITS, device.facts.units},
                                          {CL_DEVICE_MAX_WORK_ITEM_DIMENSIONS, 3},
                                          {CL_DEVICE_ADDRESS_BITS, 32},
                                          {CL_DEVICE_MAX_READ_IMAGE_ARGS, 128},
                                          {CL_DEVICE_MAX_WRITE_IMAGE_ARGS, 128},
                                          {CL_DEVICE_MAX_SAMPLERS, 16},
                                          {CL_DEVICE_MAX_CONSTANT_ARGS, 128},
                                          {CL_DEVICE_MEM_BASE_ADDR_ALIGN, PAGECL_ALIGNMENT * 8},
                                          {CL_DEVICE_MIN_DATA_TYPE_ALIGN_SIZE, PAGECL_ALIGNMENT},
                                          {CL_DEVICE_GLOBAL_MEM_CACHE_TYPE, CL_READ_WRITE_CACHE},
                                          {CL_DEVICE_GLOBAL_MEM_CACHELINE_SIZE, 64},
                                          {CL_DEVICE_LOCAL_MEM_TYPE, device.isGpu() ? CL_LOCAL : CL_GLOBAL}};
  for (const cl_device_info name :
       {CL_DEVICE_IMAGE_SUPPORT, CL_DEVICE_ENDIAN_LITTLE, CL_DEVICE_AVAILABLE, CL_DEVICE_COMPILER_AVAILABLE,
        CL_DEVICE_LINKER_AVAILABLE, CL_DEVICE_PREFERRED_INTEROP_USER_SYNC}) {
    words[name] = CL_TRUE;
  }
  for (const cl_device_info name :
       {CL_DEVICE_VENDOR_ID, CL_DEVICE_MAX_CLOCK_FREQUENCY, CL_DEVICE_PARTITION_MAX_SUB_DEVICES,
        CL_DEVICE_ERROR_CORRECTION_SUPPORT, CL_DEVICE_HOST_UNIFIED_MEMORY, CL_DEVICE_PREFERRED_VECTOR_WIDTH_HALF,
        CL_DEVICE_NATIVE_VECTOR_WIDTH_HALF}) {
    words[name] = 0;
  }
  // WebAssembly's vectors have 16 bytes, and shaders are scalar. The names run through char, short, int, long, float
  // and double.
  cl_device_info offset = 0;
  for (const cl_uint width : {16, 8, 4, 2, 4, 2}) {
    words[CL_DEVICE_PREFERRED_VECTOR_WIDTH_CHAR + offset] = device.isGpu() ? 1 : width;
    words[CL_DEVICE_NATIVE_VECTOR_WIDTH_CHAR + offset++] = device.isGpu() ? 1 : width;
  }
  return words;
}

/// The answers of 64 bits, which sizes have too.
std::map<cl_device_info, cl_ulong> longAnswers(const Device& device) {
  constexpr cl_ulong exact = CL_FP_DENORM | CL_FP_INF_NAN | CL_FP_ROUND_TO_NEAREST | CL_FP_FMA;
  const cl_ulong largestBuffer = std::min<cl_ulong>(usableBytes(device), (2ULL << 30) - PAGECL_ALIGNMENT);
  return {{CL_DEVICE_TYPE, device.isGpu() ? CL_DEVICE_TYPE_GPU : CL_DEVICE_TYPE_CPU},
          {CL_DEVICE_GLOBAL_MEM_SIZE, usableBytes(device)},
          {CL_DEVICE_MAX_MEM_ALLOC_SIZE, largestBuffer},
          {CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE, 1U << 20},
          {CL_DEVICE_LOCAL_MEM_SIZE, device.facts.localBytes},
          {CL_DEVICE_GLOBAL_MEM_CACHE_SIZE, 1U << 20},
          {CL_DEVICE_SINGLE_FP_CONFIG,
           device.isGpu() ? exact & ~CL_FP_DENORM : exact | CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT},
          {CL_DEVICE_DOUBLE_FP_CONFIG, exact | CL_FP_ROUND_TO_ZERO | CL_FP_ROUND_TO_INF},
          {CL_DEVICE_HALF_FP_CONFIG, 0},
          {CL_DEVICE_EXECUTION_CAPABILITIES, CL_EXEC_KERNEL},
          {CL_DEVICE_QUEUE_PROPERTIES, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE | CL_QUEUE_PROFILING_ENABLE},
          {CL_DEVICE_PARTITION_AFFINITY_DOMAIN, 0},
          {CL_DEVICE_PARTITION_PROPERTIES, 0},
          {CL_DEVICE_MAX_WORK_GROUP_SIZE, device.facts.mostItemsInGroup},
          {CL_DEVICE_IMAGE2D_MAX_WIDTH, 16384},
          {CL_DEVICE_IMAGE2D_MAX_HEIGHT, 16384},
          {CL_DEVICE_IMAGE3D_MAX_WIDTH, 2048},
          {CL_DEVICE_IMAGE3D_MAX_HEIGHT, 2048},
          {CL_DEVICE_IMAGE3D_MAX_DEPTH, 2048},
          {CL_DEVICE_IMAGE_MAX_ARRAY_SIZE, 2048},
          {CL_DEVICE_IMAGE_MAX_BUFFER_SIZE, largestBuffer / sizeof(cl_float4)},
          {CL_DEVICE_MAX_PARAMETER_SIZE, 4096},
          {CL_DEVICE_PROFILING_TIMER_RESOLUTION, device.facts.timerNanoseconds},
          {CL_DEVICE_PRINTF_BUFFER_SIZE, device.facts.printBytes}};
}

}  // namespace

void start(const nlohmann::json& given) {
  version = given["version"];
  for (const auto& format : given["formats"]) formats.push_back({format["order"], format["type"]});
  for (const Facts facts : given["devices"]) {
    devices.emplace_back().device = (facts.target == "gpu" ? gpu::makeDevice : cpu::makeDevice)(facts);
  }
}

const std::vector<cl_image_format>& imageFormats() { return formats; }

std::uint64_t memoryBytes() {
  std::uint64_t bytes = 0;
  for (const _cl_device_id& each : devices) bytes += usableBytes(*each.device);
  return bytes;
}

bool advance() {
  bool more = false;
  for (const _cl_device_id& each : devices) more |= each.device->scheduler.advance();
  return more;
}

}  // namespace pagecl::driver

using namespace pagecl::driver;

cl_int clGetPlatformIDs(cl_uint room, cl_platform_id* platforms, cl_uint* count) {
  for (cl_uint index = 0; index < room; ++index) platforms[index] = &devices[index].platform;
  if (count != nullptr) *count = devices.size();
  return CL_SUCCESS;
}

cl_int clGetDeviceIDs(cl_platform_id platform, cl_device_type, cl_uint, cl_device_id* found, cl_uint* count) {
  if (found != nullptr) *found = platform->device;
  if (count != nullptr) *count = 1;
  return CL_SUCCESS;
}

cl_int clGetPlatformInfo(cl_platform_id platform, cl_platform_info name, size_t size, void* value,
                         size_t* sizeReturned) {
  const Answer answer{size, value, sizeReturned};
  switch (name) {
    case CL_PLATFORM_PROFILE:
      return answer.text("FULL_PROFILE");
    case CL_PLATFORM_VERSION:
      return answer.text("OpenCL 1.2 PageCL " + version);
    case CL_PLATFORM_NAME:
      return answer.text(platform->device->device->isGpu() ? "PageCL on WebGPU" : "PageCL");
    case CL_PLATFORM_VENDOR:
      return answer.text("PageCL");
    case CL_PLATFORM_EXTENSIONS:
      return answer.text(platform->device->device->facts.extensions);
    default:
      return CL_INVALID_VALUE;
  }
}

cl_int clGetDeviceInfo(cl_device_id id, cl_device_info name, size_t size, void* value, size_t* sizeReturned) {
  const Answer answer{size, value, sizeReturned};
  const Device& device = *id->device;
  const std::size_t items = device.facts.mostItemsInGroup;
  if (const auto words = wordAnswers(device); words.contains(name)) return answer.as(words.at(name));
  if (const auto longs = longAnswers(device); longs.contains(name)) return answer.as(longs.at(name));
  if (const auto texts = textAnswers(device); texts.contains(name)) return answer.text(texts.at(name));
  switch (name) {
    case CL_DEVICE_PLATFORM:
      return answer.as<cl_platform_id>(&id->platform);
    case CL_DEVICE_MAX_WORK_ITEM_SIZES:
      return answer.as(Triple{items, items, items});
    case CL_DEVICE_PARTITION_TYPE:
      return answer.bytes(nullptr, 0);
    default:
      return CL_INVALID_VALUE;
  }
}

cl_int clReleaseDevice(cl_device_id) { return CL_SUCCESS; }

// The devices say that they have none of the following, so the session refuses them before they get here.
cl_int clCreateSubDevices(cl_device_id, const cl_device_partition_property*, cl_uint, cl_device_id*, cl_uint*) {
  return CL_INVALID_VALUE;
}
cl_int clGetDeviceAndHostTimer(cl_device_id, cl_ulong*, cl_ulong*) { return CL_INVALID_OPERATION; }
cl_int clGetHostTimer(cl_device_id, cl_ulong*) { return CL_INVALID_OPERATION; }
cl_int clGetKernelSubGroupInfo(cl_kernel, cl_device_id, cl_kernel_sub_group_info, size_t, const void*, size_t, void*,
                               size_t*) {
  return CL_INVALID_OPERATION;
}

// The platform and its one device.
#include <algorithm>

#include "driver/api/objects.hpp"
#include "driver/compiler/abi.h"
#include "driver/cpu/launch.hpp"
#include "driver/driver.hpp"

namespace pagecl::driver {
namespace {

Facts theFacts;
_cl_platform_id thePlatform;
_cl_device_id theDevice;

std::map<cl_device_info, std::string> textAnswers() {
  return {{CL_DEVICE_NAME, "Built-in CPU"},
          {CL_DEVICE_VENDOR, "PageCL"},
          {CL_DRIVER_VERSION, facts().version},
          {CL_DEVICE_PROFILE, "FULL_PROFILE"},
          {CL_DEVICE_VERSION, "OpenCL 1.2 WebAssembly"},
          {CL_DEVICE_OPENCL_C_VERSION, "OpenCL C 1.2 "},
          {CL_DEVICE_EXTENSIONS, facts().extensions},
          {CL_DEVICE_BUILT_IN_KERNELS, ""}};
}

/// The answers of 32 bits. A browser does not tell its processor's clock or caches.
std::map<cl_device_info, cl_uint> wordAnswers() {
  std::map<cl_device_info, cl_uint> words{{CL_DEVICE_MAX_COMPUTE_UNITS, facts().threads},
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
                                          {CL_DEVICE_LOCAL_MEM_TYPE, CL_GLOBAL}};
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
  // WebAssembly's vectors have 16 bytes. The names run through char, short, int, long, float and double.
  cl_device_info offset = 0;
  for (const cl_uint width : {16, 8, 4, 2, 4, 2}) {
    words[CL_DEVICE_PREFERRED_VECTOR_WIDTH_CHAR + offset] = width;
    words[CL_DEVICE_NATIVE_VECTOR_WIDTH_CHAR + offset++] = width;
  }
  return words;
}

/// The answers of 64 bits, which sizes have too.
std::map<cl_device_info, cl_ulong> longAnswers() {
  constexpr cl_ulong exact = CL_FP_DENORM | CL_FP_INF_NAN | CL_FP_ROUND_TO_NEAREST | CL_FP_FMA;
  const cl_ulong largestBuffer = std::min<cl_ulong>(facts().memoryBytes, (2ULL << 30) - PAGECL_ALIGNMENT);
  return {{CL_DEVICE_TYPE, CL_DEVICE_TYPE_CPU},
          {CL_DEVICE_GLOBAL_MEM_SIZE, facts().memoryBytes},
          {CL_DEVICE_MAX_MEM_ALLOC_SIZE, largestBuffer},
          {CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE, 1U << 20},
          {CL_DEVICE_LOCAL_MEM_SIZE, 256U << 10},
          {CL_DEVICE_GLOBAL_MEM_CACHE_SIZE, 1U << 20},
          {CL_DEVICE_SINGLE_FP_CONFIG, exact | CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT},
          {CL_DEVICE_DOUBLE_FP_CONFIG, exact | CL_FP_ROUND_TO_ZERO | CL_FP_ROUND_TO_INF},
          {CL_DEVICE_HALF_FP_CONFIG, 0},
          {CL_DEVICE_EXECUTION_CAPABILITIES, CL_EXEC_KERNEL},
          {CL_DEVICE_QUEUE_PROPERTIES, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE | CL_QUEUE_PROFILING_ENABLE},
          {CL_DEVICE_PARTITION_AFFINITY_DOMAIN, 0},
          {CL_DEVICE_PARTITION_PROPERTIES, 0},
          {CL_DEVICE_MAX_WORK_GROUP_SIZE, mostItemsInGroup},
          {CL_DEVICE_IMAGE2D_MAX_WIDTH, 16384},
          {CL_DEVICE_IMAGE2D_MAX_HEIGHT, 16384},
          {CL_DEVICE_IMAGE3D_MAX_WIDTH, 2048},
          {CL_DEVICE_IMAGE3D_MAX_HEIGHT, 2048},
          {CL_DEVICE_IMAGE3D_MAX_DEPTH, 2048},
          {CL_DEVICE_IMAGE_MAX_ARRAY_SIZE, 2048},
          {CL_DEVICE_IMAGE_MAX_BUFFER_SIZE, largestBuffer / sizeof(cl_float4)},
          {CL_DEVICE_MAX_PARAMETER_SIZE, 4096},
          {CL_DEVICE_PROFILING_TIMER_RESOLUTION, facts().timerNanoseconds},
          {CL_DEVICE_PRINTF_BUFFER_SIZE, printBufferBytes}};
}

}  // namespace

void start(const nlohmann::json& given) {
  const std::size_t bytes = given["memoryBytes"];
  startHeap(bytes);
  // The rest is kept for programs' constants and for the scratch memory of launches.
  theFacts = {given["threads"], bytes - bytes / 16,  given["timerNanoseconds"],
              given["version"], given["extensions"], {}};
  for (const auto& format : given["formats"]) theFacts.formats.push_back({format["order"], format["type"]});
}

const Facts& facts() { return theFacts; }
std::uint64_t memoryBytes() { return theFacts.memoryBytes; }

}  // namespace pagecl::driver

using namespace pagecl::driver;

cl_int clGetPlatformIDs(cl_uint, cl_platform_id* platforms, cl_uint* count) {
  if (platforms != nullptr) *platforms = &thePlatform;
  if (count != nullptr) *count = 1;
  return CL_SUCCESS;
}

cl_int clGetDeviceIDs(cl_platform_id, cl_device_type, cl_uint, cl_device_id* devices, cl_uint* count) {
  if (devices != nullptr) *devices = &theDevice;
  if (count != nullptr) *count = 1;
  return CL_SUCCESS;
}

cl_int clGetPlatformInfo(cl_platform_id, cl_platform_info name, size_t size, void* value, size_t* sizeReturned) {
  const Answer answer{size, value, sizeReturned};
  switch (name) {
    case CL_PLATFORM_PROFILE:
      return answer.text("FULL_PROFILE");
    case CL_PLATFORM_VERSION:
      return answer.text("OpenCL 1.2 PageCL " + facts().version);
    case CL_PLATFORM_NAME:
    case CL_PLATFORM_VENDOR:
      return answer.text("PageCL");
    case CL_PLATFORM_EXTENSIONS:
      return answer.text(facts().extensions);
    default:
      return CL_INVALID_VALUE;
  }
}

cl_int clGetDeviceInfo(cl_device_id, cl_device_info name, size_t size, void* value, size_t* sizeReturned) {
  const Answer answer{size, value, sizeReturned};
  static const auto texts = textAnswers();
  static const auto words = wordAnswers();
  static const auto longs = longAnswers();
  if (texts.contains(name)) return answer.text(texts.at(name));
  if (words.contains(name)) return answer.as(words.at(name));
  if (longs.contains(name)) return answer.as(longs.at(name));
  switch (name) {
    case CL_DEVICE_PLATFORM:
      return answer.as<cl_platform_id>(&thePlatform);
    case CL_DEVICE_MAX_WORK_ITEM_SIZES:
      return answer.as(Triple{mostItemsInGroup, mostItemsInGroup, mostItemsInGroup});
    case CL_DEVICE_PARTITION_TYPE:
      return answer.bytes(nullptr, 0);
    default:
      return CL_INVALID_VALUE;
  }
}

cl_int clReleaseDevice(cl_device_id) { return CL_SUCCESS; }

// The device says that it has none of the following, so the session refuses them before they get here.
cl_int clCreateSubDevices(cl_device_id, const cl_device_partition_property*, cl_uint, cl_device_id*, cl_uint*) {
  return CL_INVALID_VALUE;
}
cl_int clGetDeviceAndHostTimer(cl_device_id, cl_ulong*, cl_ulong*) { return CL_INVALID_OPERATION; }
cl_int clGetHostTimer(cl_device_id, cl_ulong*) { return CL_INVALID_OPERATION; }
cl_int clGetKernelSubGroupInfo(cl_kernel, cl_device_id, cl_kernel_sub_group_info, size_t, const void*, size_t, void*,
                               size_t*) {
  return CL_INVALID_OPERATION;
}

// Wine's OpenCL.dll refuses or lacks these functions. Its objects are those of Linux's driver, so the tests reach the
// functions through the table at the start of each object, with Linux's calling convention.
#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl_icd.h>
#include <windows.h>

#include <cstdlib>
#include <type_traits>

namespace {

template <class... Parameters, class Result, class Object>
Result callLinux(Result (*cl_icd_dispatch::*entry)(Object, Parameters...), Object object,
                 std::type_identity_t<Parameters>... arguments) {
  using Function = Result(__attribute__((sysv_abi))*)(Object, Parameters...);
  const cl_icd_dispatch& table = **reinterpret_cast<cl_icd_dispatch**>(object);
  return reinterpret_cast<Function>(reinterpret_cast<void*>(table.*entry))(object, arguments...);
}

using Notify = void (*)(cl_program, void*);

}  // namespace

cl_int clCompileProgram(cl_program program, cl_uint deviceCount, const cl_device_id* devices, const char* options,
                        cl_uint headerCount, const cl_program* headers, const char** names, Notify notify, void* data) {
  // This stands in for a driver that prints through another C library than the host's, and does not flush it.
  if (const char* line = std::getenv("POCL_MOCK_SAY")) {
    void* print = reinterpret_cast<void*>(GetProcAddress(LoadLibraryW(L"ucrtbase.dll"), "puts"));
    reinterpret_cast<int (*)(const char*)>(print)(line);
  }
  return callLinux(&cl_icd_dispatch::clCompileProgram, program, deviceCount, devices, options, headerCount, headers,
                   names, notify, data);
}

cl_program clLinkProgram(cl_context context, cl_uint deviceCount, const cl_device_id* devices, const char* options,
                         cl_uint count, const cl_program* programs, Notify notify, void* data, cl_int* status) {
  return callLinux(&cl_icd_dispatch::clLinkProgram, context, deviceCount, devices, options, count, programs, notify,
                   data, status);
}

cl_int clGetHostTimer(cl_device_id device, cl_ulong* time) {
  return callLinux(&cl_icd_dispatch::clGetHostTimer, device, time);
}

cl_int clGetDeviceAndHostTimer(cl_device_id device, cl_ulong* deviceTime, cl_ulong* hostTime) {
  return callLinux(&cl_icd_dispatch::clGetDeviceAndHostTimer, device, deviceTime, hostTime);
}

cl_int clGetKernelSubGroupInfo(cl_kernel kernel, cl_device_id device, cl_kernel_sub_group_info name, size_t inputSize,
                               const void* input, size_t size, void* value, size_t* written) {
  return callLinux(&cl_icd_dispatch::clGetKernelSubGroupInfo, kernel, device, name, inputSize, input, size, value,
                   written);
}

// Wine has no AppContainer, so this stands in for a driver that finds no device inside one. Only a worker that is meant
// to be confined is told of the canary.
cl_int clGetDeviceIDs(cl_platform_id platform, cl_device_type type, cl_uint room, cl_device_id* devices,
                      cl_uint* count) {
  if (std::getenv("POCL_MOCK_SHY") != nullptr && std::getenv("PAGECL_CANARY") != nullptr) return CL_DEVICE_NOT_FOUND;
  return callLinux(&cl_icd_dispatch::clGetDeviceIDs, platform, type, room, devices, count);
}

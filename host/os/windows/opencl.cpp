// OpenCL's functions, each of which finds its namesake in OpenCL.dll when it is first called. A program that imported
// them would not start at all without that DLL, or with an older one.
#define CL_TARGET_OPENCL_VERSION 300
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#include <CL/cl_ext.h>

#include <boost/preprocessor/repetition/enum.hpp>
#include <boost/preprocessor/repetition/enum_params.hpp>
#include <tuple>
#include <type_traits>

#include "os/windows/library.hpp"

namespace pagecl::os {
namespace {

template <class Function>
struct Forwarder;

template <class Returned, class... Parameters>
struct Forwarder<Returned(Parameters...)> {
  using Result = Returned;
  template <std::size_t index>
  using Parameter = std::tuple_element_t<index, std::tuple<Parameters...>>;

  /// Without a function it fails with `missing`, which a function that makes something gives through its last
  /// parameter.
  static Result call(FARPROC function, cl_int missing, Parameters... arguments) {
    if (function != nullptr) {
      return reinterpret_cast<Result (*)(Parameters...)>(reinterpret_cast<void*>(function))(arguments...);
    }
    if constexpr (std::is_pointer_v<Result>) {
      if (cl_int* status = std::get<sizeof...(Parameters) - 1>(std::tie(arguments...))) *status = missing;
      return nullptr;
    } else {
      return missing;
    }
  }
};

}  // namespace
}  // namespace pagecl::os

using pagecl::os::Forwarder;

// The types come from OpenCL's header, so a wrong number of parameters does not compile.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define PAGECL_PARAMETER(unused, index, name) Forwarder<decltype(name)>::Parameter<index> argument##index
#define PAGECL_FORWARD_OR(name, count, missing)                                                       \
  extern "C" Forwarder<decltype(name)>::Result name(BOOST_PP_ENUM(count, PAGECL_PARAMETER, name)) {   \
    static const FARPROC function = pagecl::os::findOpenclFunction(#name);                            \
    return Forwarder<decltype(name)>::call(function, missing, BOOST_PP_ENUM_PARAMS(count, argument)); \
  }
#define PAGECL_FORWARD(name, count) PAGECL_FORWARD_OR(name, count, CL_INVALID_OPERATION)
// NOLINTEND(bugprone-macro-parentheses)

PAGECL_FORWARD_OR(clGetPlatformIDs, 3, CL_PLATFORM_NOT_FOUND_KHR)
PAGECL_FORWARD(clBuildProgram, 6)
PAGECL_FORWARD(clCompileProgram, 9)
PAGECL_FORWARD(clCreateBuffer, 5)
PAGECL_FORWARD(clCreateCommandQueue, 4)
PAGECL_FORWARD(clCreateContext, 6)
PAGECL_FORWARD(clCreateImage, 6)
PAGECL_FORWARD(clCreateKernel, 3)
PAGECL_FORWARD(clCreateKernelsInProgram, 4)
PAGECL_FORWARD(clCreateProgramWithSource, 5)
PAGECL_FORWARD(clCreateSampler, 5)
PAGECL_FORWARD(clCreateSubBuffer, 5)
PAGECL_FORWARD(clCreateSubDevices, 5)
PAGECL_FORWARD(clEnqueueBarrierWithWaitList, 4)
PAGECL_FORWARD(clEnqueueCopyBuffer, 9)
PAGECL_FORWARD(clEnqueueCopyBufferRect, 13)
PAGECL_FORWARD(clEnqueueCopyBufferToImage, 9)
PAGECL_FORWARD(clEnqueueCopyImage, 9)
PAGECL_FORWARD(clEnqueueCopyImageToBuffer, 9)
PAGECL_FORWARD(clEnqueueFillBuffer, 9)
PAGECL_FORWARD(clEnqueueFillImage, 8)
PAGECL_FORWARD(clEnqueueMapBuffer, 10)
PAGECL_FORWARD(clEnqueueMarkerWithWaitList, 4)
PAGECL_FORWARD(clEnqueueMigrateMemObjects, 7)
PAGECL_FORWARD(clEnqueueNDRangeKernel, 9)
PAGECL_FORWARD(clEnqueueReadBuffer, 9)
PAGECL_FORWARD(clEnqueueReadBufferRect, 14)
PAGECL_FORWARD(clEnqueueReadImage, 11)
PAGECL_FORWARD(clEnqueueUnmapMemObject, 6)
PAGECL_FORWARD(clEnqueueWriteBuffer, 9)
PAGECL_FORWARD(clEnqueueWriteBufferRect, 14)
PAGECL_FORWARD(clEnqueueWriteImage, 11)
PAGECL_FORWARD(clFinish, 1)
PAGECL_FORWARD(clFlush, 1)
PAGECL_FORWARD(clGetDeviceAndHostTimer, 3)
PAGECL_FORWARD(clGetDeviceIDs, 5)
PAGECL_FORWARD(clGetDeviceInfo, 5)
PAGECL_FORWARD(clGetEventInfo, 5)
PAGECL_FORWARD(clGetEventProfilingInfo, 5)
PAGECL_FORWARD(clGetHostTimer, 2)
PAGECL_FORWARD(clGetKernelArgInfo, 6)
PAGECL_FORWARD(clGetKernelInfo, 5)
PAGECL_FORWARD(clGetKernelSubGroupInfo, 8)
PAGECL_FORWARD(clGetKernelWorkGroupInfo, 6)
PAGECL_FORWARD(clGetPlatformInfo, 5)
PAGECL_FORWARD(clGetProgramBuildInfo, 6)
PAGECL_FORWARD(clGetProgramInfo, 5)
PAGECL_FORWARD(clGetSupportedImageFormats, 6)
PAGECL_FORWARD(clLinkProgram, 9)
PAGECL_FORWARD(clReleaseCommandQueue, 1)
PAGECL_FORWARD(clReleaseContext, 1)
PAGECL_FORWARD(clReleaseDevice, 1)
PAGECL_FORWARD(clReleaseEvent, 1)
PAGECL_FORWARD(clReleaseKernel, 1)
PAGECL_FORWARD(clReleaseMemObject, 1)
PAGECL_FORWARD(clReleaseProgram, 1)
PAGECL_FORWARD(clReleaseSampler, 1)
PAGECL_FORWARD(clSetEventCallback, 4)
PAGECL_FORWARD(clSetKernelArg, 4)
PAGECL_FORWARD(clSetUserEventStatus, 2)
PAGECL_FORWARD(clWaitForEvents, 2)

// Generated from protocol/ by `npx tsx protocol/generate.ts`. Do not edit.
// clang-format off
#include "call.h"

cl_int clGetPlatformIDs(cl_uint a0, cl_platform_id* a1, cl_uint* a2) {
  return (cl_int)pagecl_call(0, (const uint64_t[]){(uintptr_t)a0, (uintptr_t)a1, (uintptr_t)a2}, 3);
}

cl_int clGetPlatformInfo(cl_platform_id a0, cl_uint a1, size_t a2, void* a3, size_t* a4) {
  return (cl_int)pagecl_call(1, (const uint64_t[]){(uintptr_t)a0, (uintptr_t)a1, (uintptr_t)a2, (uintptr_t)a3, (uintptr_t)a4}, 5);
}

cl_int clGetDeviceIDs(cl_platform_id a0, cl_bitfield a1, cl_uint a2, cl_device_id* a3, cl_uint* a4) {
  return (cl_int)pagecl_call(2, (const uint64_t[]){(uintptr_t)a0, a1, (uintptr_t)a2, (uintptr_t)a3, (uintptr_t)a4}, 5);
}

cl_int clGetDeviceInfo(cl_device_id a0, cl_uint a1, size_t a2, void* a3, size_t* a4) {
  return (cl_int)pagecl_call(3, (const uint64_t[]){(uintptr_t)a0, (uintptr_t)a1, (uintptr_t)a2, (uintptr_t)a3, (uintptr_t)a4}, 5);
}

cl_int clCreateSubDevices(cl_device_id a0, const cl_device_partition_property* a1, cl_uint a2, cl_device_id* a3, cl_uint* a4) {
  return (cl_int)pagecl_call(4, (const uint64_t[]){(uintptr_t)a0, (uintptr_t)a1, (uintptr_t)a2, (uintptr_t)a3, (uintptr_t)a4}, 5);
}

cl_int clRetainDevice(cl_device_id a0) {
  return (cl_int)pagecl_call(5, (const uint64_t[]){(uintptr_t)a0}, 1);
}

cl_int clReleaseDevice(cl_device_id a0) {
  return (cl_int)pagecl_call(6, (const uint64_t[]){(uintptr_t)a0}, 1);
}

cl_int clGetDeviceAndHostTimer(cl_device_id a0, cl_ulong* a1, cl_ulong* a2) {
  return (cl_int)pagecl_call(7, (const uint64_t[]){(uintptr_t)a0, (uintptr_t)a1, (uintptr_t)a2}, 3);
}

cl_int clGetHostTimer(cl_device_id a0, cl_ulong* a1) {
  return (cl_int)pagecl_call(8, (const uint64_t[]){(uintptr_t)a0, (uintptr_t)a1}, 2);
}

cl_context clCreateContext(const cl_context_properties* a0, cl_uint a1, const cl_device_id* a2, ContextErrorCallback a3, void* a4, cl_int* a5) {
  return (cl_context)pagecl_call(9, (const uint64_t[]){(uintptr_t)a0, (uintptr_t)a1, (uintptr_t)a2, (uintptr_t)a3, (uintptr_t)a4, (uintptr_t)a5}, 6);
}

cl_context clCreateContextFromType(const cl_context_properties* a0, cl_bitfield a1, ContextErrorCallback a2, void* a3, cl_int* a4) {
  return (cl_context)pagecl_call(10, (const uint64_t[]){(uintptr_t)a0, a1, (uintptr_t)a2, (uintptr_t)a3, (uintptr_t)a4}, 5);
}

cl_int clRetainContext(cl_context a0) {
  return (cl_int)pagecl_call(11, (const uint64_t[]){(uintptr_t)a0}, 1);
}

cl_int clReleaseContext(cl_context a0) {
  return (cl_int)pagecl_call(12, (const uint64_t[]){(uintptr_t)a0}, 1);
}

cl_int clGetContextInfo(cl_context a0, cl_uint a1, size_t a2, void* a3, size_t* a4) {
  return (cl_int)pagecl_call(13, (const uint64_t[]){(uintptr_t)a0, (uintptr_t)a1, (uintptr_t)a2, (uintptr_t)a3, (uintptr_t)a4}, 5);
}

cl_int clSetContextDestructorCallback(cl_context a0, ContextCallback a1, void* a2) {
  return (cl_int)pagecl_call(14, (const uint64_t[]){(uintptr_t)a0, (uintptr_t)a1, (uintptr_t)a2}, 3);
}

cl_command_queue clCreateCommandQueue(cl_context a0, cl_device_id a1, cl_bitfield a2, cl_int* a3) {
  return (cl_command_queue)pagecl_call(15, (const uint64_t[]){(uintptr_t)a0, (uintptr_t)a1, a2, (uintptr_t)a3}, 4);
}

cl_command_queue clCreateCommandQueueWithProperties(cl_context a0, cl_device_id a1, const cl_ulong* a2, cl_int* a3) {
  return (cl_command_queue)pagecl_call(16, (const uint64_t[]){(uintptr_t)a0, (uintptr_t)a1, (uintptr_t)a2, (uintptr_t)a3}, 4);
}

cl_int clRetainCommandQueue(cl_command_queue a0) {
  return (cl_int)pagecl_call(17, (const uint64_t[]){(uintptr_t)a0}, 1);
}

cl_int clReleaseCommandQueue(cl_command_queue a0) {
  return (cl_int)pagecl_call(18, (const uint64_t[]){(uintptr_t)a0}, 1);
}

cl_int clGetCommandQueueInfo(cl_command_queue a0, cl_uint a1, size_t a2, void* a3, size_t* a4) {
  return (cl_int)pagecl_call(19, (const uint64_t[]){(uintptr_t)a0, (uintptr_t)a1, (uintptr_t)a2, (uintptr_t)a3, (uintptr_t)a4}, 5);
}

cl_int clFlush(cl_command_queue a0) {
  return (cl_int)pagecl_call(20, (const uint64_t[]){(uintptr_t)a0}, 1);
}

cl_int clFinish(cl_command_queue a0) {
  return (cl_int)pagecl_call(21, (const uint64_t[]){(uintptr_t)a0}, 1);
}

cl_mem clCreateBuffer(cl_context a0, cl_bitfield a1, size_t a2, void* a3, cl_int* a4) {
  return (cl_mem)pagecl_call(22, (const uint64_t[]){(uintptr_t)a0, a1, (uintptr_t)a2, (uintptr_t)a3, (uintptr_t)a4}, 5);
}

cl_mem clCreateBufferWithProperties(cl_context a0, const cl_ulong* a1, cl_bitfield a2, size_t a3, void* a4, cl_int* a5) {
  return (cl_mem)pagecl_call(23, (const uint64_t[]){(uintptr_t)a0, (uintptr_t)a1, a2, (uintptr_t)a3, (uintptr_t)a4, (uintptr_t)a5}, 6);
}

cl_mem clCreateSubBuffer(cl_mem a0, cl_bitfield a1, cl_uint a2, const void* a3, cl_int* a4) {
  return (cl_mem)pagecl_call(24, (const uint64_t[]){(uintptr_t)a0, a1, (uintptr_t)a2, (uintptr_t)a3, (uintptr_t)a4}, 5);
}

cl_mem clCreateImage(cl_context a0, cl_bitfield a1, const cl_image_format* a2, const cl_image_desc* a3, void* a4, cl_int* a5) {
  return (cl_mem)pagecl_call(25, (const uint64_t[]){(uintptr_t)a0, a1, (uintptr_t)a2, (uintptr_t)a3, (uintptr_t)a4, (uintptr_t)a5}, 6);
}

cl_mem clCreateImageWithProperties(cl_context a0, const cl_ulong* a1, cl_bitfield a2, const cl_image_format* a3, const cl_image_desc* a4, void* a5, cl_int* a6) {
  return (cl_mem)pagecl_call(26, (const uint64_t[]){(uintptr_t)a0, (uintptr_t)a1, a2, (uintptr_t)a3, (uintptr_t)a4, (uintptr_t)a5, (uintptr_t)a6}, 7);
}

cl_mem clCreateImage2D(cl_context a0, cl_bitfield a1, const cl_image_format* a2, size_t a3, size_t a4, size_t a5, void* a6, cl_int* a7) {
  return (cl_mem)pagecl_call(27, (const uint64_t[]){(uintptr_t)a0, a1, (uintptr_t)a2, (uintptr_t)a3, (uintptr_t)a4, (uintptr_t)a5, (uintptr_t)a6, (uintptr_t)a7}, 8);
}

cl_mem clCreateImage3D(cl_context a0, cl_bitfield a1, const cl_image_format* a2, size_t a3, size_t a4, size_t a5, size_t a6, size_t a7, void* a8, cl_int* a9) {
  return (cl_mem)pagecl_call(28, (const uint64_t[]){(uintptr_t)a0, a1, (uintptr_t)a2, (uintptr_t)a3, (uintptr_t)a4, (uintptr_t)a5, (uintptr_t)a6, (uintptr_t)a7, (uintptr_t)a8, (uintptr_t)a9}, 10);
}

cl_int clRetainMemObject(cl_mem a0) {
  return (cl_int)pagecl_call(29, (const uint64_t[]){(uintptr_t)a0}, 1);
}

cl_int clReleaseMemObject(cl_mem a0) {
  return (cl_int)pagecl_call(30, (const uint64_t[]){(uintptr_t)a0}, 1);
}

cl_int clGetSupportedImageFormats(cl_context a0, cl_bitfield a1, cl_uint a2, cl_uint a3, cl_image_format* a4, cl_uint* a5) {
  return (cl_int)pagecl_call(31, (const uint64_t[]){(uintptr_t)a0, a1, (uintptr_t)a2, (uintptr_t)a3, (uintptr_t)a4, (uintptr_t)a5}, 6);
}

cl_int clGetMemObjectInfo(cl_mem a0, cl_uint a1, size_t a2, void* a3, size_t* a4) {
  return (cl_int)pagecl_call(32, (const uint64_t[]){(uintptr_t)a0, (uintptr_t)a1, (uintptr_t)a2, (uintptr_t)a3, (uintptr_t)a4}, 5);
}

cl_int clGetImageInfo(cl_mem a0, cl_uint a1, size_t a2, void* a3, size_t* a4) {
  return (cl_int)pagecl_call(33, (const uint64_t[]){(uintptr_t)a0, (uintptr_t)a1, (uintptr_t)a2, (uintptr_t)a3, (uintptr_t)a4}, 5);
}

cl_int clSetMemObjectDestructorCallback(cl_mem a0, MemCallback a1, void* a2) {
  return (cl_int)pagecl_call(34, (const uint64_t[]){(uintptr_t)a0, (uintptr_t)a1, (uintptr_t)a2}, 3);
}

cl_sampler clCreateSampler(cl_context a0, cl_bool a1, cl_uint a2, cl_uint a3, cl_int* a4) {
  return (cl_sampler)pagecl_call(35, (const uint64_t[]){(uintptr_t)a0, (uintptr_t)a1, (uintptr_t)a2, (uintptr_t)a3, (uintptr_t)a4}, 5);
}

cl_sampler clCreateSamplerWithProperties(cl_context a0, const cl_ulong* a1, cl_int* a2) {
  return (cl_sampler)pagecl_call(36, (const uint64_t[]){(uintptr_t)a0, (uintptr_t)a1, (uintptr_t)a2}, 3);
}

cl_int clRetainSampler(cl_sampler a0) {
  return (cl_int)pagecl_call(37, (const uint64_t[]){(uintptr_t)a0}, 1);
}

cl_int clReleaseSampler(cl_sampler a0) {
  return (cl_int)pagecl_call(38, (const uint64_t[]){(uintptr_t)a0}, 1);
}

cl_int clGetSamplerInfo(cl_sampler a0, cl_uint a1, size_t a2, void* a3, size_t* a4) {
  return (cl_int)pagecl_call(39, (const uint64_t[]){(uintptr_t)a0, (uintptr_t)a1, (uintptr_t)a2, (uintptr_t)a3, (uintptr_t)a4}, 5);
}

cl_program clCreateProgramWithSource(cl_context a0, cl_uint a1, const char** a2, const size_t* a3, cl_int* a4) {
  return (cl_program)pagecl_call(40, (const uint64_t[]){(uintptr_t)a0, (uintptr_t)a1, (uintptr_t)a2, (uintptr_t)a3, (uintptr_t)a4}, 5);
}

cl_program clCreateProgramWithBinary(cl_context a0, cl_uint a1, const cl_device_id* a2, const size_t* a3, const unsigned char** a4, cl_int* a5, cl_int* a6) {
  return (cl_program)pagecl_call(41, (const uint64_t[]){(uintptr_t)a0, (uintptr_t)a1, (uintptr_t)a2, (uintptr_t)a3, (uintptr_t)a4, (uintptr_t)a5, (uintptr_t)a6}, 7);
}

cl_int clRetainProgram(cl_program a0) {
  return (cl_int)pagecl_call(42, (const uint64_t[]){(uintptr_t)a0}, 1);
}

cl_int clReleaseProgram(cl_program a0) {
  return (cl_int)pagecl_call(43, (const uint64_t[]){(uintptr_t)a0}, 1);
}

cl_int clBuildProgram(cl_program a0, cl_uint a1, const cl_device_id* a2, const char* a3, ProgramCallback a4, void* a5) {
  return (cl_int)pagecl_call(44, (const uint64_t[]){(uintptr_t)a0, (uintptr_t)a1, (uintptr_t)a2, (uintptr_t)a3, (uintptr_t)a4, (uintptr_t)a5}, 6);
}

cl_int clCompileProgram(cl_program a0, cl_uint a1, const cl_device_id* a2, const char* a3, cl_uint a4, const cl_program* a5, const char** a6, ProgramCallback a7, void* a8) {
  return (cl_int)pagecl_call(45, (const uint64_t[]){(uintptr_t)a0, (uintptr_t)a1, (uintptr_t)a2, (uintptr_t)a3, (uintptr_t)a4, (uintptr_t)a5, (uintptr_t)a6, (uintptr_t)a7, (uintptr_t)a8}, 9);
}

cl_program clLinkProgram(cl_context a0, cl_uint a1, const cl_device_id* a2, const char* a3, cl_uint a4, const cl_program* a5, ProgramCallback a6, void* a7, cl_int* a8) {
  return (cl_program)pagecl_call(46, (const uint64_t[]){(uintptr_t)a0, (uintptr_t)a1, (uintptr_t)a2, (uintptr_t)a3, (uintptr_t)a4, (uintptr_t)a5, (uintptr_t)a6, (uintptr_t)a7, (uintptr_t)a8}, 9);
}

cl_int clUnloadCompiler(void) {
  return (cl_int)pagecl_call(47, (const uint64_t[]){0}, 0);
}

cl_int clUnloadPlatformCompiler(cl_platform_id a0) {
  return (cl_int)pagecl_call(48, (const uint64_t[]){(uintptr_t)a0}, 1);
}

cl_int clGetProgramInfo(cl_program a0, cl_uint a1, size_t a2, void* a3, size_t* a4) {
  return (cl_int)pagecl_call(49, (const uint64_t[]){(uintptr_t)a0, (uintptr_t)a1, (uintptr_t)a2, (uintptr_t)a3, (uintptr_t)a4}, 5);
}

cl_int clGetProgramBuildInfo(cl_program a0, cl_device_id a1, cl_uint a2, size_t a3, void* a4, size_t* a5) {
  return (cl_int)pagecl_call(50, (const uint64_t[]){(uintptr_t)a0, (uintptr_t)a1, (uintptr_t)a2, (uintptr_t)a3, (uintptr_t)a4, (uintptr_t)a5}, 6);
}

cl_kernel clCreateKernel(cl_program a0, const char* a1, cl_int* a2) {
  return (cl_kernel)pagecl_call(51, (const uint64_t[]){(uintptr_t)a0, (uintptr_t)a1, (uintptr_t)a2}, 3);
}

cl_int clCreateKernelsInProgram(cl_program a0, cl_uint a1, cl_kernel* a2, cl_uint* a3) {
  return (cl_int)pagecl_call(52, (const uint64_t[]){(uintptr_t)a0, (uintptr_t)a1, (uintptr_t)a2, (uintptr_t)a3}, 4);
}

cl_kernel clCloneKernel(cl_kernel a0, cl_int* a1) {
  return (cl_kernel)pagecl_call(53, (const uint64_t[]){(uintptr_t)a0, (uintptr_t)a1}, 2);
}

cl_int clRetainKernel(cl_kernel a0) {
  return (cl_int)pagecl_call(54, (const uint64_t[]){(uintptr_t)a0}, 1);
}

cl_int clReleaseKernel(cl_kernel a0) {
  return (cl_int)pagecl_call(55, (const uint64_t[]){(uintptr_t)a0}, 1);
}

cl_int clSetKernelArg(cl_kernel a0, cl_uint a1, size_t a2, const void* a3) {
  return (cl_int)pagecl_call(56, (const uint64_t[]){(uintptr_t)a0, (uintptr_t)a1, (uintptr_t)a2, (uintptr_t)a3}, 4);
}

cl_int clGetKernelInfo(cl_kernel a0, cl_uint a1, size_t a2, void* a3, size_t* a4) {
  return (cl_int)pagecl_call(57, (const uint64_t[]){(uintptr_t)a0, (uintptr_t)a1, (uintptr_t)a2, (uintptr_t)a3, (uintptr_t)a4}, 5);
}

cl_int clGetKernelArgInfo(cl_kernel a0, cl_uint a1, cl_uint a2, size_t a3, void* a4, size_t* a5) {
  return (cl_int)pagecl_call(58, (const uint64_t[]){(uintptr_t)a0, (uintptr_t)a1, (uintptr_t)a2, (uintptr_t)a3, (uintptr_t)a4, (uintptr_t)a5}, 6);
}

cl_int clGetKernelWorkGroupInfo(cl_kernel a0, cl_device_id a1, cl_uint a2, size_t a3, void* a4, size_t* a5) {
  return (cl_int)pagecl_call(59, (const uint64_t[]){(uintptr_t)a0, (uintptr_t)a1, (uintptr_t)a2, (uintptr_t)a3, (uintptr_t)a4, (uintptr_t)a5}, 6);
}

cl_int clGetKernelSubGroupInfo(cl_kernel a0, cl_device_id a1, cl_uint a2, size_t a3, const void* a4, size_t a5, void* a6, size_t* a7) {
  return (cl_int)pagecl_call(60, (const uint64_t[]){(uintptr_t)a0, (uintptr_t)a1, (uintptr_t)a2, (uintptr_t)a3, (uintptr_t)a4, (uintptr_t)a5, (uintptr_t)a6, (uintptr_t)a7}, 8);
}

cl_int clEnqueueNDRangeKernel(cl_command_queue a0, cl_kernel a1, cl_uint a2, const size_t* a3, const size_t* a4, const size_t* a5, cl_uint a6, const cl_event* a7, cl_event* a8) {
  return (cl_int)pagecl_call(61, (const uint64_t[]){(uintptr_t)a0, (uintptr_t)a1, (uintptr_t)a2, (uintptr_t)a3, (uintptr_t)a4, (uintptr_t)a5, (uintptr_t)a6, (uintptr_t)a7, (uintptr_t)a8}, 9);
}

cl_int clEnqueueTask(cl_command_queue a0, cl_kernel a1, cl_uint a2, const cl_event* a3, cl_event* a4) {
  return (cl_int)pagecl_call(62, (const uint64_t[]){(uintptr_t)a0, (uintptr_t)a1, (uintptr_t)a2, (uintptr_t)a3, (uintptr_t)a4}, 5);
}

cl_int clEnqueueReadBuffer(cl_command_queue a0, cl_mem a1, cl_bool a2, size_t a3, size_t a4, void* a5, cl_uint a6, const cl_event* a7, cl_event* a8) {
  return (cl_int)pagecl_call(63, (const uint64_t[]){(uintptr_t)a0, (uintptr_t)a1, (uintptr_t)a2, (uintptr_t)a3, (uintptr_t)a4, (uintptr_t)a5, (uintptr_t)a6, (uintptr_t)a7, (uintptr_t)a8}, 9);
}

cl_int clEnqueueWriteBuffer(cl_command_queue a0, cl_mem a1, cl_bool a2, size_t a3, size_t a4, const void* a5, cl_uint a6, const cl_event* a7, cl_event* a8) {
  return (cl_int)pagecl_call(64, (const uint64_t[]){(uintptr_t)a0, (uintptr_t)a1, (uintptr_t)a2, (uintptr_t)a3, (uintptr_t)a4, (uintptr_t)a5, (uintptr_t)a6, (uintptr_t)a7, (uintptr_t)a8}, 9);
}

cl_int clEnqueueReadBufferRect(cl_command_queue a0, cl_mem a1, cl_bool a2, const size_t* a3, const size_t* a4, const size_t* a5, size_t a6, size_t a7, size_t a8, size_t a9, void* a10, cl_uint a11, const cl_event* a12, cl_event* a13) {
  return (cl_int)pagecl_call(65, (const uint64_t[]){(uintptr_t)a0, (uintptr_t)a1, (uintptr_t)a2, (uintptr_t)a3, (uintptr_t)a4, (uintptr_t)a5, (uintptr_t)a6, (uintptr_t)a7, (uintptr_t)a8, (uintptr_t)a9, (uintptr_t)a10, (uintptr_t)a11, (uintptr_t)a12, (uintptr_t)a13}, 14);
}

cl_int clEnqueueWriteBufferRect(cl_command_queue a0, cl_mem a1, cl_bool a2, const size_t* a3, const size_t* a4, const size_t* a5, size_t a6, size_t a7, size_t a8, size_t a9, const void* a10, cl_uint a11, const cl_event* a12, cl_event* a13) {
  return (cl_int)pagecl_call(66, (const uint64_t[]){(uintptr_t)a0, (uintptr_t)a1, (uintptr_t)a2, (uintptr_t)a3, (uintptr_t)a4, (uintptr_t)a5, (uintptr_t)a6, (uintptr_t)a7, (uintptr_t)a8, (uintptr_t)a9, (uintptr_t)a10, (uintptr_t)a11, (uintptr_t)a12, (uintptr_t)a13}, 14);
}

cl_int clEnqueueReadImage(cl_command_queue a0, cl_mem a1, cl_bool a2, const size_t* a3, const size_t* a4, size_t a5, size_t a6, void* a7, cl_uint a8, const cl_event* a9, cl_event* a10) {
  return (cl_int)pagecl_call(67, (const uint64_t[]){(uintptr_t)a0, (uintptr_t)a1, (uintptr_t)a2, (uintptr_t)a3, (uintptr_t)a4, (uintptr_t)a5, (uintptr_t)a6, (uintptr_t)a7, (uintptr_t)a8, (uintptr_t)a9, (uintptr_t)a10}, 11);
}

cl_int clEnqueueWriteImage(cl_command_queue a0, cl_mem a1, cl_bool a2, const size_t* a3, const size_t* a4, size_t a5, size_t a6, const void* a7, cl_uint a8, const cl_event* a9, cl_event* a10) {
  return (cl_int)pagecl_call(68, (const uint64_t[]){(uintptr_t)a0, (uintptr_t)a1, (uintptr_t)a2, (uintptr_t)a3, (uintptr_t)a4, (uintptr_t)a5, (uintptr_t)a6, (uintptr_t)a7, (uintptr_t)a8, (uintptr_t)a9, (uintptr_t)a10}, 11);
}

void* clEnqueueMapBuffer(cl_command_queue a0, cl_mem a1, cl_bool a2, cl_bitfield a3, size_t a4, size_t a5, cl_uint a6, const cl_event* a7, cl_event* a8, cl_int* a9) {
  return (void*)pagecl_call(69, (const uint64_t[]){(uintptr_t)a0, (uintptr_t)a1, (uintptr_t)a2, a3, (uintptr_t)a4, (uintptr_t)a5, (uintptr_t)a6, (uintptr_t)a7, (uintptr_t)a8, (uintptr_t)a9}, 10);
}

void* clEnqueueMapImage(cl_command_queue a0, cl_mem a1, cl_bool a2, cl_bitfield a3, const size_t* a4, const size_t* a5, size_t* a6, size_t* a7, cl_uint a8, const cl_event* a9, cl_event* a10, cl_int* a11) {
  return (void*)pagecl_call(70, (const uint64_t[]){(uintptr_t)a0, (uintptr_t)a1, (uintptr_t)a2, a3, (uintptr_t)a4, (uintptr_t)a5, (uintptr_t)a6, (uintptr_t)a7, (uintptr_t)a8, (uintptr_t)a9, (uintptr_t)a10, (uintptr_t)a11}, 12);
}

cl_int clEnqueueUnmapMemObject(cl_command_queue a0, cl_mem a1, void* a2, cl_uint a3, const cl_event* a4, cl_event* a5) {
  return (cl_int)pagecl_call(71, (const uint64_t[]){(uintptr_t)a0, (uintptr_t)a1, (uintptr_t)a2, (uintptr_t)a3, (uintptr_t)a4, (uintptr_t)a5}, 6);
}

cl_int clEnqueueCopyBuffer(cl_command_queue a0, cl_mem a1, cl_mem a2, size_t a3, size_t a4, size_t a5, cl_uint a6, const cl_event* a7, cl_event* a8) {
  return (cl_int)pagecl_call(72, (const uint64_t[]){(uintptr_t)a0, (uintptr_t)a1, (uintptr_t)a2, (uintptr_t)a3, (uintptr_t)a4, (uintptr_t)a5, (uintptr_t)a6, (uintptr_t)a7, (uintptr_t)a8}, 9);
}

cl_int clEnqueueCopyBufferRect(cl_command_queue a0, cl_mem a1, cl_mem a2, const size_t* a3, const size_t* a4, const size_t* a5, size_t a6, size_t a7, size_t a8, size_t a9, cl_uint a10, const cl_event* a11, cl_event* a12) {
  return (cl_int)pagecl_call(73, (const uint64_t[]){(uintptr_t)a0, (uintptr_t)a1, (uintptr_t)a2, (uintptr_t)a3, (uintptr_t)a4, (uintptr_t)a5, (uintptr_t)a6, (uintptr_t)a7, (uintptr_t)a8, (uintptr_t)a9, (uintptr_t)a10, (uintptr_t)a11, (uintptr_t)a12}, 13);
}

cl_int clEnqueueCopyImage(cl_command_queue a0, cl_mem a1, cl_mem a2, const size_t* a3, const size_t* a4, const size_t* a5, cl_uint a6, const cl_event* a7, cl_event* a8) {
  return (cl_int)pagecl_call(74, (const uint64_t[]){(uintptr_t)a0, (uintptr_t)a1, (uintptr_t)a2, (uintptr_t)a3, (uintptr_t)a4, (uintptr_t)a5, (uintptr_t)a6, (uintptr_t)a7, (uintptr_t)a8}, 9);
}

cl_int clEnqueueCopyImageToBuffer(cl_command_queue a0, cl_mem a1, cl_mem a2, const size_t* a3, const size_t* a4, size_t a5, cl_uint a6, const cl_event* a7, cl_event* a8) {
  return (cl_int)pagecl_call(75, (const uint64_t[]){(uintptr_t)a0, (uintptr_t)a1, (uintptr_t)a2, (uintptr_t)a3, (uintptr_t)a4, (uintptr_t)a5, (uintptr_t)a6, (uintptr_t)a7, (uintptr_t)a8}, 9);
}

cl_int clEnqueueCopyBufferToImage(cl_command_queue a0, cl_mem a1, cl_mem a2, size_t a3, const size_t* a4, const size_t* a5, cl_uint a6, const cl_event* a7, cl_event* a8) {
  return (cl_int)pagecl_call(76, (const uint64_t[]){(uintptr_t)a0, (uintptr_t)a1, (uintptr_t)a2, (uintptr_t)a3, (uintptr_t)a4, (uintptr_t)a5, (uintptr_t)a6, (uintptr_t)a7, (uintptr_t)a8}, 9);
}

cl_int clEnqueueFillBuffer(cl_command_queue a0, cl_mem a1, const void* a2, size_t a3, size_t a4, size_t a5, cl_uint a6, const cl_event* a7, cl_event* a8) {
  return (cl_int)pagecl_call(77, (const uint64_t[]){(uintptr_t)a0, (uintptr_t)a1, (uintptr_t)a2, (uintptr_t)a3, (uintptr_t)a4, (uintptr_t)a5, (uintptr_t)a6, (uintptr_t)a7, (uintptr_t)a8}, 9);
}

cl_int clEnqueueFillImage(cl_command_queue a0, cl_mem a1, const void* a2, const size_t* a3, const size_t* a4, cl_uint a5, const cl_event* a6, cl_event* a7) {
  return (cl_int)pagecl_call(78, (const uint64_t[]){(uintptr_t)a0, (uintptr_t)a1, (uintptr_t)a2, (uintptr_t)a3, (uintptr_t)a4, (uintptr_t)a5, (uintptr_t)a6, (uintptr_t)a7}, 8);
}

cl_int clEnqueueMigrateMemObjects(cl_command_queue a0, cl_uint a1, const cl_mem* a2, cl_bitfield a3, cl_uint a4, const cl_event* a5, cl_event* a6) {
  return (cl_int)pagecl_call(79, (const uint64_t[]){(uintptr_t)a0, (uintptr_t)a1, (uintptr_t)a2, a3, (uintptr_t)a4, (uintptr_t)a5, (uintptr_t)a6}, 7);
}

cl_event clCreateUserEvent(cl_context a0, cl_int* a1) {
  return (cl_event)pagecl_call(80, (const uint64_t[]){(uintptr_t)a0, (uintptr_t)a1}, 2);
}

cl_int clSetUserEventStatus(cl_event a0, cl_int a1) {
  return (cl_int)pagecl_call(81, (const uint64_t[]){(uintptr_t)a0, (uintptr_t)a1}, 2);
}

cl_int clRetainEvent(cl_event a0) {
  return (cl_int)pagecl_call(82, (const uint64_t[]){(uintptr_t)a0}, 1);
}

cl_int clReleaseEvent(cl_event a0) {
  return (cl_int)pagecl_call(83, (const uint64_t[]){(uintptr_t)a0}, 1);
}

cl_int clWaitForEvents(cl_uint a0, const cl_event* a1) {
  return (cl_int)pagecl_call(84, (const uint64_t[]){(uintptr_t)a0, (uintptr_t)a1}, 2);
}

cl_int clGetEventInfo(cl_event a0, cl_uint a1, size_t a2, void* a3, size_t* a4) {
  return (cl_int)pagecl_call(85, (const uint64_t[]){(uintptr_t)a0, (uintptr_t)a1, (uintptr_t)a2, (uintptr_t)a3, (uintptr_t)a4}, 5);
}

cl_int clGetEventProfilingInfo(cl_event a0, cl_uint a1, size_t a2, void* a3, size_t* a4) {
  return (cl_int)pagecl_call(86, (const uint64_t[]){(uintptr_t)a0, (uintptr_t)a1, (uintptr_t)a2, (uintptr_t)a3, (uintptr_t)a4}, 5);
}

cl_int clSetEventCallback(cl_event a0, cl_int a1, EventCallback a2, void* a3) {
  return (cl_int)pagecl_call(87, (const uint64_t[]){(uintptr_t)a0, (uintptr_t)a1, (uintptr_t)a2, (uintptr_t)a3}, 4);
}

cl_int clEnqueueMarkerWithWaitList(cl_command_queue a0, cl_uint a1, const cl_event* a2, cl_event* a3) {
  return (cl_int)pagecl_call(88, (const uint64_t[]){(uintptr_t)a0, (uintptr_t)a1, (uintptr_t)a2, (uintptr_t)a3}, 4);
}

cl_int clEnqueueBarrierWithWaitList(cl_command_queue a0, cl_uint a1, const cl_event* a2, cl_event* a3) {
  return (cl_int)pagecl_call(89, (const uint64_t[]){(uintptr_t)a0, (uintptr_t)a1, (uintptr_t)a2, (uintptr_t)a3}, 4);
}

cl_int clEnqueueMarker(cl_command_queue a0, cl_event* a1) {
  return (cl_int)pagecl_call(90, (const uint64_t[]){(uintptr_t)a0, (uintptr_t)a1}, 2);
}

cl_int clEnqueueBarrier(cl_command_queue a0) {
  return (cl_int)pagecl_call(91, (const uint64_t[]){(uintptr_t)a0}, 1);
}

cl_int clEnqueueWaitForEvents(cl_command_queue a0, cl_uint a1, const cl_event* a2) {
  return (cl_int)pagecl_call(92, (const uint64_t[]){(uintptr_t)a0, (uintptr_t)a1, (uintptr_t)a2}, 3);
}

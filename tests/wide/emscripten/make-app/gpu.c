// Asks for a GPU in both ways, and prints what it gets and a variable of its environment.
#ifndef __linux__
#error "This program is only for Linux."
#endif
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <stdio.h>
#include <stdlib.h>

int main(void) {
  cl_platform_id platform;
  cl_device_id device;
  cl_int status;
  clGetPlatformIDs(1, &platform, NULL);
  clCreateContextFromType(NULL, CL_DEVICE_TYPE_GPU, NULL, NULL, &status);
  const char* greeting = getenv("GREETING");
  printf("%d %d %s\n", clGetDeviceIDs(platform, CL_DEVICE_TYPE_GPU, 1, &device, NULL), status,
         greeting ? greeting : "-");
}

// Prints what the first device answers, outside any confinement, to each numeric query among the arguments.
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char** argv) {
  cl_platform_id platform;
  cl_device_id device;
  if (clGetPlatformIDs(1, &platform, NULL) || clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL)) return 1;
  for (int at = 1; at < argc; at++) {
    unsigned long long value = 0;
    if (clGetDeviceInfo(device, atoi(argv[at]), sizeof value, &value, NULL)) return 1;
    printf("%llu\n", value);
  }
}

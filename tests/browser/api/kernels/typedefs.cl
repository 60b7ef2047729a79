#pragma OPENCL EXTENSION cl_khr_fp64 : enable
typedef double real;
typedef real same_real;
typedef short3 triple;
typedef signed char tiny;
typedef ulong big;
typedef struct {
  int count;
  float weights[3];
} Settings;

__kernel void typedefs(__global real* out, same_real a, triple b, tiny c, big d, Settings e, unsigned int f) {
  out[0] = a;
  out[1] = b.z;
  out[2] = c;
  out[3] = d >> 60;
  out[4] = e.count + e.weights[2];
  out[5] = f;
}

__kernel void nothing() {}

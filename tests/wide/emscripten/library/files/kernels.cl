#include "factor.h"

typedef struct {
  char tag;
  long wide;
  float3 place;
} Record;

__kernel void scale(__global int* x, int by) { x[get_global_id(0)] *= by * FACTOR; }

__kernel void add(__global int* x, __global const int* y) { x[get_global_id(0)] += y[get_global_id(0)]; }

__kernel void gather(__global long* out, Record record, ulong big, __local int* scratch, __global int* absent) {
  scratch[0] = record.tag;
  out[0] = scratch[0];
  out[1] = record.wide;
  out[2] = record.place.z;
  out[3] = big;
  out[4] = absent == 0;
}

__kernel void look(__read_only image2d_t image, sampler_t sampler) {}

__kernel void say(int number) { printf("kernel %d\n", number); }

__kernel void scale(__global float* x, float factor) { x[get_global_id(0)] *= factor; }

__kernel void increment(__global int* x) { x[get_global_id(0)] += 1; }

__kernel void place(__global int* out, int width, int height) {
  const size_t x = get_global_id(0), y = get_global_id(1), z = get_global_id(2);
  out[(z * height + y) * width + x] = 100 * z + 10 * y + x;
}

__kernel void reverse(__global int* x, __local int* scratch) {
  scratch[get_local_id(0)] = x[get_global_id(0)];
  barrier(CLK_LOCAL_MEM_FENCE);
  x[get_global_id(0)] = scratch[get_local_size(0) - 1 - get_local_id(0)];
}

__kernel __attribute__((reqd_work_group_size(4, 1, 1))) void inFours(__global int* x) {
  x[get_global_id(0)] = get_local_size(0);
}

__kernel void isNull(__global int* out, __global const int* maybe) { out[0] = maybe == 0; }

__kernel void greet(int base) { printf("item %d <b>\n", base + (int)get_global_id(0)); }

// One driver cannot give argument information for a program that holds a kernel without parameters.
__kernel void nothing(void) {}

// Work-item i sums the first terms[i] terms of 1 + 1/2 + 1/3 + … in the type REAL.
#ifdef cl_khr_fp64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#endif

kernel void plain(global const int* terms, global REAL* sums) {
  const int count = terms[get_global_id(0)];
  REAL sum = 0;
  for (int k = 1; k <= count; k++) sum += 1 / (REAL)k;
  sums[get_global_id(0)] = sum;
}

kernel void compensated(global const int* terms, global REAL* sums) {
  const int count = terms[get_global_id(0)];
  REAL sum = 0;
  REAL excess = 0;
  for (int k = 1; k <= count; k++) {
    const REAL term = 1 / (REAL)k - excess;
    const REAL next = sum + term;
    excess = (next - sum) - term;
    sum = next;
  }
  sums[get_global_id(0)] = sum;
}

// One work-item adds 1/first + … + 1/last to the sum in state[0], in the type REAL.
#ifdef cl_khr_fp64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#endif

kernel void plain(global REAL* state, int first, int last) {
  REAL sum = state[0];
  for (int k = first; k <= last; k++) sum += 1 / (REAL)k;
  state[0] = sum;
}

// state[1] is what rounding added to the sum, which the next term gives back.
kernel void compensated(global REAL* state, int first, int last) {
  REAL sum = state[0];
  REAL excess = state[1];
  for (int k = first; k <= last; k++) {
    const REAL term = 1 / (REAL)k - excess;
    const REAL next = sum + term;
    excess = (next - sum) - term;
    sum = next;
  }
  state[0] = sum;
  state[1] = excess;
}

kernel void partialSums(global const float* a, int n, global float* sums) {
  float sum = 0;
  // Add this work-item's share of the n terms.
  sums[get_global_id(0)] = sum;
}

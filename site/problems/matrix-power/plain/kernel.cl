kernel void multiply(global const float* left, global const float* right, global float* product, int n) {
  const long elements = n * n;
  const int first = elements * get_global_id(0) / get_global_size(0);
  const int end = elements * (get_global_id(0) + 1) / get_global_size(0);
  for (int element = first; element < end; element++) {
    const int row = element / n;
    const int column = element % n;
    float sum = 0;
    for (int k = 0; k < n; k++) sum += left[row * n + k] * right[k * n + column];
    product[element] = sum;
  }
}

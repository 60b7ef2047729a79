kernel void multiply(global const float* left, global const float* right, global float* product, int n) {
  const int column = get_global_id(0);
  const int row = get_global_id(1);
  product[row * n + column] = 0;  // Make this the row of `left` times the column of `right`.
}

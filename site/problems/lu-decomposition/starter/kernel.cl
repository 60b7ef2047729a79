kernel void eliminate(global float* lu, int n, int k) {
  const int row = get_global_id(0);
  if (row <= k) return;
  // Find the multiple of row k that clears column k of this row. Subtract it, and keep the factor in that column.
}

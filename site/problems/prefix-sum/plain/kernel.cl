kernel void pass(global const uint* from, global uint* to, long n, int distance) {
  const int end = n * (get_global_id(0) + 1) / get_global_size(0);
  for (int i = n * get_global_id(0) / get_global_size(0); i < end; i++) {
    to[i] = from[i] + (i >= distance ? from[i - distance] : 0);
  }
}

// 引数のいろいろ: a 64-bit value, a vector and local memory.
kernel void mixed(global long* out, long base, int2 steps, local long* scratch) {
  scratch[get_local_id(0)] = base + steps.x * get_global_id(0) + steps.y;
  out[get_global_id(0)] = scratch[get_local_id(0)];
}

kernel void endless(volatile global int* flag) {
  while (flag[0] == 0) {}
}

size_t cell(void) {
  return get_global_id(1) * get_global_size(0) + get_global_id(0);
}

kernel void add(global const uchar4* a, global const uchar4* b, global int4* sums) {
  sums[cell()] = convert_int4(a[cell()]) + convert_int4(b[cell()]);
}

kernel void total(global const int4* sums, global float* totals, float scale) {
  const int4 channels = sums[cell()];
  totals[cell()] = (channels.x + channels.y + channels.z + channels.w) * scale;
}

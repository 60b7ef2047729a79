kernel void negative(read_only image2d_t from, write_only image2d_t to) {
  const int2 at = (int2)(get_global_id(0), get_global_id(1));
  write_imagef(to, at, (float4)(1 - read_imagef(from, at).xyz, 1));
}

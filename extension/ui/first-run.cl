kernel void square(global uint* values) {
  size_t i = get_global_id(0);
  values[i] *= values[i];
}

kernel void probe(global uchar* values) {
  const size_t i = get_global_id(0);
  values[i] = values[i] * 3 + i;
}

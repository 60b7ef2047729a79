kernel void square(global int* values) {
  const int i = get_global_id(0);
  values[i] = i * i;
}

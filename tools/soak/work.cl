kernel void scramble(global uint* values, uint salt) {
  const uint i = get_global_id(0);
  values[i] = values[i] * 2654435761u + (i ^ salt);
}

kernel void addLeft(global const uint* from, global uint* to, int distance) {
  const int i = get_global_id(0);
  to[i] = i < distance ? from[i] : from[i] + from[i - distance];
}

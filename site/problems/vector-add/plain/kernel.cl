kernel void add(global const float* a, global const float* b, global float* c, int n) {
  const long piece = get_global_id(0);
  const long pieces = get_global_size(0);
  const int end = n * (piece + 1) / pieces;
  for (int i = n * piece / pieces; i < end; i++) c[i] = a[i] + b[i];
}

kernel void label(global const float4* points, long count, global const float4* centres, int k, global int* labels) {
  const int end = count * (get_global_id(0) + 1) / get_global_size(0);
  for (int i = count * get_global_id(0) / get_global_size(0); i < end; i++) {
    float least = INFINITY;
    for (int centre = 0; centre < k; centre++) {
      const float4 gap = points[i] - centres[centre];
      if (dot(gap, gap) < least) {
        least = dot(gap, gap);
        labels[i] = centre;
      }
    }
  }
}

kernel void average(global const float4* points, int count, global const int* labels, global float4* centres) {
  const int centre = get_global_id(0);
  float4 sum = 0;
  int members = 0;
  for (int i = 0; i < count; i++) {
    if (labels[i] != centre) continue;
    sum += points[i];
    members++;
  }
  if (members > 0) centres[centre] = sum / (float)members;
}

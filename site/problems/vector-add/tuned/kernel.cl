kernel void addTo(global float4* restrict sum, global const float4* restrict addend) {
  const size_t i = get_global_id(0);
  sum[i] += addend[i];
}

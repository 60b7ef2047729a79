int indexOfLeast(float16 values) {
  const float8 eight = min(values.lo, values.hi);
  const float4 four = min(eight.lo, eight.hi);
  const float least = min(min(four.x, four.y), min(four.z, four.w));
  const int16 lanes = (int16)(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
  const int16 indices = select((int16)(16), lanes, values == least);
  const int8 firstOfTwo = min(indices.lo, indices.hi);
  const int4 firstOfFour = min(firstOfTwo.lo, firstOfTwo.hi);
  return min(min(firstOfFour.x, firstOfFour.y), min(firstOfFour.z, firstOfFour.w));
}

kernel void sumRun(global const float4* points, global const float* centres, global float4* sums, global int* counts) {
  float byAxis[4][16];
  for (int i = 0; i < 64; i++) byAxis[i % 4][i / 4] = centres[i];
  const float16 x = vload16(0, byAxis[0]), y = vload16(0, byAxis[1]);
  const float16 z = vload16(0, byAxis[2]), w = vload16(0, byAxis[3]);

  const int run = get_global_id(0);
  float4 sum[16] = {0};
  int count[16] = {0};
  for (int i = 0; i < RUN; i++) {
    const float4 point = points[run * RUN + i];
    const float16 dx = x - point.x, dy = y - point.y, dz = z - point.z, dw = w - point.w;
    const int nearest = indexOfLeast(dx * dx + dy * dy + dz * dz + dw * dw);
    sum[nearest] += point;
    count[nearest]++;
  }
  for (int centre = 0; centre < 16; centre++) {
    sums[run * 16 + centre] = sum[centre];
    counts[run * 16 + centre] = count[centre];
  }
}

kernel void combine(global const float4* sums, global const int* counts, int runs, global float4* centres) {
  const int centre = get_global_id(0);
  float4 sum = 0;
  int count = 0;
  for (int run = 0; run < runs; run++) {
    sum += sums[run * 16 + centre];
    count += counts[run * 16 + centre];
  }
  if (count > 0) centres[centre] = sum / (float)count;
}

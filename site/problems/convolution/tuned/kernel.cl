kernel void pad(global const float* restrict image, global float* restrict padded, int width, int height) {
  const int x = get_global_id(0);
  const int y = get_global_id(1);
  padded[y * (width + 6) + x] = image[clamp(y - 3, 0, height - 1) * width + clamp(x - 3, 0, width - 1)];
}

kernel void convolve(global const float* restrict padded, constant float* taps, global float* restrict result,
                     int width) {
  const int x = get_global_id(0) * 16;
  const int y = get_global_id(1);
  float16 sum = 0;
  for (int row = 0; row < 7; row++) {
    global const float* line = padded + (y + row) * (width + 6) + x;
#pragma unroll
    for (int column = 0; column < 7; column++) sum += vload16(0, line + column) * taps[row * 7 + column];
  }
  vstore16(sum, 0, result + y * width + x);
}

kernel void convolve(global const float* image, int width, int height, global const float* weights,
                     global float* filtered) {
  const long pixels = width * height;
  const int end = pixels * (get_global_id(0) + 1) / get_global_size(0);
  for (int pixel = pixels * get_global_id(0) / get_global_size(0); pixel < end; pixel++) {
    float sum = 0;
    for (int dy = -3; dy <= 3; dy++) {
      for (int dx = -3; dx <= 3; dx++) {
        const int x = clamp(pixel % width + dx, 0, width - 1);
        const int y = clamp(pixel / width + dy, 0, height - 1);
        sum += image[y * width + x] * weights[(dy + 3) * 7 + dx + 3];
      }
    }
    filtered[pixel] = sum;
  }
}

kernel void convolve(global const float* image, global const float* weights, global float* result, int width,
                     int height) {
  const int x = get_global_id(0);
  const int y = get_global_id(1);
  result[y * width + x] = image[y * width + x] * weights[24];  // That is the middle weight. Add the other 48.
}

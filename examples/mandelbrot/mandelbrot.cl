#pragma OPENCL EXTENSION cl_khr_fp64 : enable
// Without fused multiply-adds, doubles round exactly as JavaScript's do, so the page can check each count.
#pragma OPENCL FP_CONTRACT OFF

kernel void draw(write_only image2d_t picture, global int* counts, REAL centreX, REAL centreY, REAL pixel,
                 int limit) {
  const int2 at = (int2)(get_global_id(0), get_global_id(1));
  const int2 size = get_image_dim(picture);
  const REAL cx = centreX + (at.x - size.x / 2) * pixel;
  const REAL cy = centreY - (at.y - size.y / 2) * pixel;

  REAL x = 0;
  REAL y = 0;
  int count = 0;
  for (; count < limit && x * x + y * y < 256; count++) {
    const REAL nextX = x * x - y * y + cx;
    y = 2 * x * y + cy;
    x = nextX;
  }
  counts[at.y * size.x + at.x] = count;

  // How far the last step overshot gives a fraction of a count, which hides the bands.
  const float smooth = count - native_log2(native_log2((float)(x * x + y * y)));
  const float3 colour = 0.5f + 0.5f * native_cos(0.09f * smooth + (float3)(3.0f, 3.6f, 4.1f));
  write_imagef(picture, at, (float4)(count < limit ? colour : (float3)0, 1));
}

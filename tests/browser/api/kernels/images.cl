__kernel void invert(__read_only image2d_t in, __write_only image2d_t out, sampler_t sampler) {
  const int2 at = (int2)(get_global_id(0), get_global_id(1));
  const float4 pixel = read_imagef(in, sampler, at);
  write_imagef(out, at, (float4)(1 - pixel.xyz, pixel.w));
}

__constant sampler_t nearest = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;

__kernel void peek(__global uint* out, __read_only image1d_t a, __read_only image1d_buffer_t b,
                   __read_only image1d_array_t c, __read_only image2d_t d, __read_only image2d_array_t e,
                   __read_only image3d_t f) {
  out[0] = read_imageui(a, nearest, 1).x;
  out[1] = read_imageui(b, 1).x;
  out[2] = read_imageui(c, nearest, (int2)(1, 1)).x;
  out[3] = read_imageui(d, nearest, (int2)(1, 1)).x;
  out[4] = read_imageui(e, nearest, (int4)(1, 1, 1, 0)).x;
  out[5] = read_imageui(f, nearest, (int4)(1, 1, 1, 0)).x;
}

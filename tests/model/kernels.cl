__kernel void blend(__global int* target, __global const int* source, int k) {
  const size_t i = get_global_id(0);
  target[i] = (target[i] * 3 + source[i] + k) & 0xffff;
}

__kernel void paint(__write_only image2d_t image, int k) { write_imagef(image, (int2)(0, 0), (float4)(k / 255.0f)); }

__kernel void count(__global int* x) { x[0]++; }

typedef float real;
typedef struct {
  int count;
} Tally;

kernel void scale(global const float* input, global float* output, real factor) {
  size_t i = get_global_id(0);
  output[i] = input[i] * factor;
}

kernel void values(global long* output, long wide, int3 triple, local int* scratch, constant Tally* tally) {
  scratch[0] = triple.x + triple.y + triple.z + tally->count;
  output[0] = wide + scratch[0];
}

kernel void mirror(read_only image2d_t source, write_only image2d_t target, sampler_t sampler) {
  int2 at = (int2)(get_global_id(0), get_global_id(1));
  write_imagef(target, at, read_imagef(source, sampler, (int2)(get_image_width(source) - 1 - at.x, at.y)));
}

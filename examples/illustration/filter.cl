// Pictures are rows of RGBA bytes. The 2D kernels run one work-item a pixel.
#define HERE ((int2)(get_global_id(0), get_global_id(1)))
#define SIZE ((int2)(get_global_size(0), get_global_size(1)))

float4 pixelAt(global const uchar4* picture, int2 at) {
  const int2 inside = clamp(at, (int2)0, SIZE - 1);
  return convert_float4(picture[inside.y * SIZE.x + inside.x]);
}

// One pass of a separable convolution with a tent of weights. `direction` is (1, 0) or (0, 1).
kernel void smooth(global const uchar4* from, global uchar4* to, int radius, int2 direction) {
  float4 sum = 0;
  for (int i = -radius; i <= radius; i++) sum += (float)(radius + 1 - abs(i)) * pixelAt(from, HERE + i * direction);
  to[HERE.y * SIZE.x + HERE.x] = convert_uchar4(sum / (float)((radius + 1) * (radius + 1)) + 0.5f);
}

int nearest(float4 colour, global const float4* palette, int colours) {
  int best = 0;
  float least = INFINITY;
  for (int i = 0; i < colours; i++) {
    const float4 gap = colour - palette[i];
    const float squared = dot(gap, gap);
    best = squared < least ? i : best;
    least = min(squared, least);
  }
  return best;
}

// k-means learns from a sample of the pixels. Steps of the golden ratio spread it evenly, with no pattern.
float4 sampled(global const uchar4* picture, uint pixels, uint i) {
  return convert_float4(picture[mul_hi(i * 2654435769u, pixels)]);
}

kernel void seed(global const uchar4* picture, uint pixels, global float4* palette) {
  palette[get_global_id(0)] = sampled(picture, pixels, get_global_id(0));
}

// One work-item a sample.
kernel void assign(global const uchar4* picture, uint pixels, global const float4* palette, int colours,
                   global uchar* labels) {
  labels[get_global_id(0)] = nearest(sampled(picture, pixels, get_global_id(0)), palette, colours);
}

// One work-item a colour: it moves to the mean of the samples that chose it.
kernel void recentre(global const uchar4* picture, uint pixels, global float4* palette, global const uchar* labels,
                     int samples) {
  float4 sum = 0;
  float count = 0;
  for (int i = 0; i < samples; i++) {
    if (labels[i] != get_global_id(0)) continue;
    sum += sampled(picture, pixels, i);
    count++;
  }
  if (count > 0) palette[get_global_id(0)] = sum / count;
}

// Each pixel takes its nearest colour, or ink where the picture changes faster than `threshold`.
kernel void paint(global const uchar4* picture, global uchar4* to, global const float4* palette, int colours,
                  float threshold) {
  const float4 dx = pixelAt(picture, HERE + (int2)(1, 0)) - pixelAt(picture, HERE - (int2)(1, 0));
  const float4 dy = pixelAt(picture, HERE + (int2)(0, 1)) - pixelAt(picture, HERE - (int2)(0, 1));
  const bool edge = dot(dx, dx) + dot(dy, dy) > threshold * threshold;
  const float4 flat = palette[nearest(pixelAt(picture, HERE), palette, colours)];
  to[HERE.y * SIZE.x + HERE.x] = edge ? (uchar4)(INK, INK, INK, 255) : convert_uchar4(flat + 0.5f);
}

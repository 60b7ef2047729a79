// Each kernel takes the same arguments: floats between 0 and 1, room for its result, and a size.
#define ARGUMENTS global const float* in, global float* out, int n

kernel void saxpy(ARGUMENTS) {
  size_t i = get_global_id(0);
  if (i < n) out[i] = 2.5f * in[i] + in[n + i];
}

kernel void product(ARGUMENTS) {
  int column = get_global_id(0), row = get_global_id(1);
  float sum = 0;
  for (int k = 0; k < n; k++) sum += in[row * n + k] * in[n * n + k * n + column];
  out[row * n + column] = sum;
}

kernel void tiledProduct(ARGUMENTS) {
  local float a[16][16], b[16][16];
  int x = get_local_id(0), y = get_local_id(1), column = get_global_id(0), row = get_global_id(1);
  float sum = 0;
  for (int start = 0; start < n; start += 16) {
    a[y][x] = in[row * n + start + x];
    b[y][x] = in[n * n + (start + y) * n + column];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int k = 0; k < 16; k++) sum += a[y][k] * b[k][x];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  out[row * n + column] = sum;
}

kernel void nBody(ARGUMENTS) {
  float4 own = vload4(get_global_id(0), in);
  float3 pull = 0;
  for (int other = 0; other < n; other++) {
    float4 body = vload4(other, in);
    float3 apart = body.xyz - own.xyz;
    float inverse = rsqrt(dot(apart, apart) + 0.01f);
    pull += body.w * inverse * inverse * inverse * apart;
  }
  out[get_global_id(0)] = length(pull);
}

kernel void mandelbrot(ARGUMENTS) {
  // With contraction left open, two devices may count differently at the set's edge.
#pragma OPENCL FP_CONTRACT OFF
  double cx = get_global_id(0) * 3.0 / n - 2, cy = get_global_id(1) * 3.0 / n - 1.5, x = 0, y = 0;
  int steps = 0;
  for (; steps < 256 && x * x + y * y < 4; steps++) {
    double next = x * x - y * y + cx;
    y = 2 * x * y + cy;
    x = next;
  }
  out[get_global_id(1) * n + get_global_id(0)] = steps;
}

kernel void treeSum(ARGUMENTS) {
  local float sums[256];
  int item = get_local_id(0);
  sums[item] = in[get_global_id(0)];
  for (int span = 128; span > 0; span /= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (item < span) sums[item] += sums[item + span];
  }
  if (item == 0) out[get_group_id(0)] = sums[0];
}

kernel void scan(ARGUMENTS) {
  local float sums[256];
  int item = get_local_id(0);
  sums[item] = in[get_global_id(0)];
  for (int span = 1; span < 256; span *= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    float before = item >= span ? sums[item - span] : 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    sums[item] += before;
  }
  out[get_global_id(0)] = sums[item];
}

kernel void bitonicSort(ARGUMENTS) {
  local float keys[256];
  int item = get_local_id(0);
  keys[item] = in[get_global_id(0)];
  for (int run = 2; run <= 256; run *= 2) {
    for (int span = run / 2; span > 0; span /= 2) {
      barrier(CLK_LOCAL_MEM_FENCE);
      int other = item ^ span;
      if (other < item) continue;
      float low = keys[item], high = keys[other];
      if ((low > high) == ((item & run) == 0)) {
        keys[item] = high;
        keys[other] = low;
      }
    }
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  out[get_global_id(0)] = keys[item];
}

kernel void transpose(ARGUMENTS) {
  local float tile[16][17];
  int x = get_local_id(0), y = get_local_id(1);
  tile[y][x] = in[get_global_id(1) * n + get_global_id(0)];
  barrier(CLK_LOCAL_MEM_FENCE);
  out[(get_group_id(0) * 16 + y) * n + get_group_id(1) * 16 + x] = tile[x][y];
}

kernel void blur(ARGUMENTS) {
  int x = get_global_id(0), y = get_global_id(1);
  float sum = 0;
  for (int dy = -2; dy <= 2; dy++) {
    for (int dx = -2; dx <= 2; dx++) sum += in[clamp(y + dy, 0, n - 1) * n + clamp(x + dx, 0, n - 1)];
  }
  out[y * n + x] = sum / 25;
}

kernel void histogram(ARGUMENTS) {
  local int counts[256];
  int item = get_local_id(0);
  counts[item] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int k = 0; k < 64; k++) atomic_inc(&counts[(int)(in[get_global_id(0) * 64 + k] * 255)]);
  barrier(CLK_LOCAL_MEM_FENCE);
  out[get_global_id(0)] = counts[item];
}

kernel void functions(ARGUMENTS) {
  float x = in[get_global_id(0)] + 0.5f;
  out[get_global_id(0)] = exp(-x) * sin(10 * x) + log(x) + pow(x, 1.5f);
}

kernel void hash(ARGUMENTS) {
  ulong state = get_global_id(0);
  for (int round = 0; round < 32; round++) state = (state ^ state >> 31) * 0x9e3779b97f4a7c15UL + round;
  out[get_global_id(0)] = state >> 48;
}

kernel void gather(ARGUMENTS) {
  size_t i = get_global_id(0);
  out[i] = in[(int)(in[i] * (n - 1))];
}

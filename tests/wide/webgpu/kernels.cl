// Kernels that WGSL cannot express as they stand. Each takes words of input, and gives the same on every device.
#define ARGUMENTS global uint* out, global uint* in
#define I get_global_id(0)

constant uint primes[] = {2, 3, 5, 7};
constant uint squares[] = {0, 1, 4, 9};
constant uint* constant tables[] = {primes, squares + 1};

__attribute__((noinline)) uint second(constant uint* table) { return table[1]; }

kernel void pointersChosenAtRunTime(ARGUMENTS) {
  global uint* either = in[I] & 1 ? out + 256 : in;
  either[I] += second(tables[in[I] >> 1 & 1]);
  out[I] = either[I];
}

kernel void bytesAndShortsSideBySide(ARGUMENTS) {
  local uchar bytes[64];
  local short shorts[64];
  bytes[get_local_id(0)] = in[I];
  shorts[get_local_id(0)] = in[I] >> 8;
  barrier(CLK_LOCAL_MEM_FENCE);
  ((global uchar*)out)[I] = bytes[63 - get_local_id(0)];
  ((global short*)(out + 64))[I] = shorts[get_local_id(0) ^ 5] >> 1;
}

typedef struct __attribute__((packed)) {
  uchar tag;
  ulong wide;
  short narrow;
} Packed;
typedef struct {
  uint words[9];
} Record;

kernel void structsAndPrivateArrays(ARGUMENTS) {
  Record own = ((global Record*)in)[I];
  uchar counts[13] = {0};
  for (int at = 0; at < 9; at++) counts[own.words[at] % 13]++;
  own.words[in[I] % 9] = counts[I % 13];
  ((global Record*)out)[I] = own;
  Packed packed = ((global Packed*)in)[I];
  packed.wide = packed.wide / (packed.tag + 1UL) + packed.narrow;
  ((global Packed*)(out + 9 * 256))[I] = packed;
}

kernel void atomics(ARGUMENTS) {
  local int least;
  local uint bits;
  if (get_local_id(0) == 0) least = bits = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  atomic_min(&least, (int)in[I]);
  atomic_xor(&bits, in[I]);
  atomic_add(out + in[I] % 4, in[I]);
  atomic_max(out + 4, in[I]);
  atomic_or(out + 5, in[I] & 0x10101);
  atomic_sub(out + 6, 3);
  for (uint old = 0, found; (found = atomic_cmpxchg(out + 7, old, old + I)) != old;) old = found;
  barrier(CLK_LOCAL_MEM_FENCE);
  out[8 + I] = least ^ bits;
}

// The loop's bound comes from memory, so WGSL cannot see that it is the same for the whole group.
kernel void barriersThatCannotBeProved(ARGUMENTS) {
  local uint values[64];
  uint kept[4] = {I, in[I], 0, 1};
  values[get_local_id(0)] = in[I];
  for (uint turn = 0; turn < in[get_group_id(0)] % 5 + 1; turn++) {
    barrier(CLK_LOCAL_MEM_FENCE);
    kept[turn % 4] += values[(get_local_id(0) + turn + 1) % 64];
    barrier(CLK_LOCAL_MEM_FENCE);
    values[get_local_id(0)] = kept[kept[1] % 4];
  }
  out[I] = values[get_local_id(0)];
}

#define CASE(n) case n: value = value * (n) + in[n] / (value | 1); if (value % 3) break;
#define FOUR(F, n) F(4 * (n)) F(4 * (n) + 1) F(4 * (n) + 2) F(4 * (n) + 3)
#define FOUR_CASES(n) FOUR(CASE, n)
#define FOUR_AGAIN(F, n) F(4 * (n)) F(4 * (n) + 1) F(4 * (n) + 2) F(4 * (n) + 3)
#define SIXTEEN(n) FOUR_AGAIN(FOUR_CASES, n)

kernel void aSwitchDeeperThanStatementsNest(ARGUMENTS) {
  uint value = in[I];
  switch (I) { SIXTEEN(0) SIXTEEN(1) SIXTEEN(2) SIXTEEN(3) SIXTEEN(4) SIXTEEN(5) SIXTEEN(6) SIXTEEN(7) SIXTEEN(8) }
  out[I] = value;
}

kernel void jumpsIntoAndOutOfLoops(ARGUMENTS) {
  uint value = in[I], turns = 0;
  if (value & 1) goto inside;
  for (; turns < 20; turns++) {
    for (uint step = 0; step < value % 7; step++) {
      if ((value ^ step) % 11 == 0) goto done;
      if (step == turns) break;
      value = value * 3 + in[step];
    }
  inside:
    value = rotate(value, turns) + 1;
  }
done:
  out[I] = value + turns;
}

kernel void halves(ARGUMENTS) {
  const float value = vload_half(I, (global half*)in) * (I % 2 ? 1.001f : 0.001f);
  vstore_half(isnan(value) ? 0 : value, I, (global half*)out);
  vstore_half_rtp(isnan(value) ? 0 : value, I, (global half*)(out + 128));
}

// A compiler that reorders the sums would lose what this keeps.
kernel void compensatedSum(ARGUMENTS) {
  float sum = 0, lost = 0;
  for (int at = 0; at < 1000; at++) {
    const float term = (in[I + at] >> 8) - lost;
    const float next = sum + term;
    lost = (next - sum) - term;
    sum = next;
  }
  vstore2(as_uint2((float2)(sum, lost)), I, out);
}

kernel void nanAndInfinity(ARGUMENTS) {
  const float values[] = {0, -0.0f, 1, -1, INFINITY, -INFINITY, NAN, FLT_MAX};
  const float x = values[I % 8], y = values[I / 8 % 8];
  out[I] = isnan(x * 0) | isnan(x - x) << 1 | (x != x) << 2 | !(x < y) << 3 | (x == y) << 4 | isinf(x + y) << 5 |
           isnan(x / y) << 6 | isinf(x / y) << 7 | (signbit(x + 0) && x == x) << 8 | (fmax(x, y) == y) << 9 | isnan(sqrt(x)) << 10;
}

// This function is long enough to be translated as a state machine.
kernel void aFunctionOfDoubles(ARGUMENTS) {
  const double x = in[I] * 0x1p-28;
  ((global double*)out)[I] = exp(x);
}

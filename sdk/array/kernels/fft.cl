// Passes of Stockham's FFT along the middle axis of [outer, length, inner]. A pass merges `radix` transforms of
// `done` points each into one, and leaves the order natural. `roots` holds the length's roots of unity.
#define PASS_PARAMETERS \
  global const T* restrict in, global T* restrict out, global const T* restrict roots, int count, int length, int inner, int done

// A work-item computes four outputs. `sign` is that of the exponent.
kernel void byFour(PASS_PARAMETERS, int sign) {
  const int i = get_global_id(0);
  if (i >= count) return;
  const int quarter = length / 4;
  const int j = i / inner % quarter;
  const int k = j % done;
  const int first = i / inner / quarter * length * inner + i % inner;
  T x[4];
  x[0] = in[first + j * inner];
  UNROLLED(r, 3) x[r + 1] = MULTIPLY(in[first + (j + (r + 1) * quarter) * inner], roots[(r + 1) * k * (quarter / done)]);
  const T turned = (T)(x[3].y - x[1].y, x[1].x - x[3].x) * (R)sign;
  global T* to = out + first + ((j - k) * 4 + k) * inner;
  to[0] = (x[0] + x[2]) + (x[1] + x[3]);
  to[done * inner] = (x[0] - x[2]) + turned;
  to[2 * done * inner] = (x[0] + x[2]) - (x[1] + x[3]);
  to[3 * done * inner] = (x[0] - x[2]) - turned;
}

// A work-item computes one output.
kernel void byRadix(PASS_PARAMETERS, int radix) {
  const int i = get_global_id(0);
  if (i >= count) return;
  const int share = length / radix;
  const int at = i / inner % length;
  const int j = at / (done * radix) * done + at % done;
  const uint step = at % (done * radix) * (share / done);
  global const T* from = in + i + (j - at) * inner;
  T sum = from[0];
  uint root = 0;
  for (int r = 1; r < radix; r++) {
    root += step;
    if (root >= length) root -= length;
    sum += MULTIPLY(from[r * share * inner], roots[root]);
  }
  out[i] = sum;
}

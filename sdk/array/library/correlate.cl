// Slides a window over a picture: out[y][x] is the sum of picture[top + y + j][left + x + i] × window[j][i], over the
// places that lie in the picture. A work-item makes RUN neighbours in a row, which a CPU keeps in its vector registers.
kernel void correlate(global T* restrict out, int2 outSize, global const T* restrict picture, int2 size,
                      global const T* restrict window, int2 windowSize, int2 corner) {
  const int runs = (outSize.x + RUN - 1) / RUN;
  const int y = get_global_id(0) / runs;
  const int x = get_global_id(0) % runs * RUN;
  if (y >= outSize.y) return;
  const int top = corner.y + y;
  const int left = corner.x + x;
  const int2 first = max((int2)(1 - RUN - left, -top), 0);
  const int2 end = min(windowSize, size - (int2)(left, top));
  T sums[RUN];
  UNROLLED(r, RUN) sums[r] = 0;
  for (int j = first.y; j < end.y; j++) {
    global const T* row = picture + (top + j) * size.x;
    for (int i = first.x; i < end.x; i++) {
      const T weight = window[j * windowSize.x + i];
      const int start = left + i;
      if (start >= 0 && start + RUN <= size.x) {
        UNROLLED(r, RUN) sums[r] = ADD(sums[r], MULTIPLY(row[start + r], weight));
      } else {
        T terms[RUN];
        for (int r = 0; r < RUN; r++)
          terms[r] = start + r >= 0 && start + r < size.x ? MULTIPLY(row[start + r], weight) : (T)0;
        UNROLLED(r, RUN) sums[r] = ADD(sums[r], terms[r]);
      }
    }
  }
  T results[RUN];
  UNROLLED(r, RUN) results[r] = sums[r];
  for (int r = 0; r < min(RUN, outSize.x - x); r++) out[y * outSize.x + x + r] = results[r];
}

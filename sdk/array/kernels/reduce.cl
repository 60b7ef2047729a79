// Reduces the middle axis of [outer, length, inner] in `parts` chunks, with combine() and NEUTRAL on the type ACC.
// With one part the result goes to `out`, and otherwise to `partial`, as [outer, parts, inner], for another pass.
// LOAD(row, r, column) gives an element, of the type ELEMENT. SUMS(count) declares running results, of which START(j)
// begins one, ADD(j, value, r) gives it an element, and SUM(j) is its accumulator. Each gets its elements in order.
#define REDUCE_PARAMETERS \
  global OUT *restrict out, global ACC *restrict partial, int outputs, int length, int inner, int parts, int chunk
#define FINISH_PART(row, column, value)                       \
  if (parts > 1)                                              \
    partial[((row)*parts + part) * inner + (column)] = value; \
  else                                                        \
    STORE(out, (row)*inner + (column), RESULT(value))

#if FOR_CPU && ALONG_ROWS
#define TAKE_LANES(count, least)                                                                  \
  if (end - r >= least) {                                                                         \
    SUMS(count);                                                                                  \
    for (int j = 0; j < count; j++) START(j);                                                     \
    for (; r + count <= end; r += count) {                                                        \
      _Pragma("nounroll") for (int j = 0; j < count; j++) ADD(j, LOAD(row, r + j, 0), r + j);     \
    }                                                                                             \
    ACC folded[4];                                                                                \
    UNROLLED(k, 4) folded[k] = SUM(k);                                                            \
    for (int j = 4; j < count; j += 4) UNROLLED(k, 4) folded[k] = combine(folded[k], SUM(j + k)); \
    sum = combine(sum, combine(combine(folded[0], folded[1]), combine(folded[2], folded[3])));    \
  }

// For an `inner` of 1. A work-item takes one part of `rows` rows. Its running results become vector registers.
kernel void KERNEL(REDUCE_PARAMETERS, int rows SOURCE) {
  const int part = get_global_id(0) % parts, top = get_global_id(0) / parts * rows;
  const int end = min(length, part * chunk + chunk);
  for (int row = top; row < min(outputs, top + rows); row++) {
    int r = part * chunk;
    ACC sum = NEUTRAL;
    TAKE_LANES(LANES, 4 * LANES)
    TAKE_LANES(8, 16)
    SUMS(1);
    START(0);
    for (; r < end; r++) ADD(0, LOAD(row, r, 0), r);
    sum = combine(sum, SUM(0));
    FINISH_PART(row, 0, sum);
  }
}
#elif FOR_CPU
// A work-item takes one part of up to COLUMNS adjacent columns, in each of `rows` matrices.
kernel void KERNEL(REDUCE_PARAMETERS, int rows SOURCE) {
  const int blocks = (inner + COLUMNS - 1) / COLUMNS;
  const int left = get_global_id(0) % blocks * COLUMNS, width = min(COLUMNS, inner - left);
  const int part = get_global_id(0) / blocks % parts, top = get_global_id(0) / blocks / parts * rows;
  SUMS(COLUMNS);
  for (int row = top; row < min(outputs / inner, top + rows); row++) {
    for (int j = 0; j < width; j++) START(j);
    const int end = min(length, part * chunk + chunk);
    int r = part * chunk;
    for (; r + 4 <= end; r += 4) {
      for (int j = 0; j < width; j++) UNROLLED(k, 4) ADD(j, LOAD(row, r + k, left + j), r + k);
    }
    for (; r < end; r++) {
      for (int j = 0; j < width; j++) ADD(j, LOAD(row, r, left + j), r);
    }
    for (int j = 0; j < width; j++) {
      FINISH_PART(row, left + j, SUM(j));
    }
  }
}
#else
// `lanes` work-items, a power of two, share one output. They are so placed that neighbours read neighbouring elements.
kernel IN_GROUPS_OF(GROUP) void KERNEL(REDUCE_PARAMETERS, int lanes SOURCE) {
  local ACC totals[GROUP];
  const int item = get_local_id(0);
  const int across = GROUP / lanes;
  const int lane = inner == 1 ? item % lanes : item / across;
  const int part = get_group_id(0) % parts;
  const int output = get_group_id(0) / parts * across + (inner == 1 ? item / lanes : item % across);
  const int row = output / inner;
  const int column = output % inner;

  SUMS(1);
  START(0);
  if (output < outputs) {
    const int end = min(length, part * chunk + chunk);
    for (int r = part * chunk + lane; r < end; r += LOADS * lanes) {
      ELEMENT loaded[LOADS];
      UNROLLED(j, LOADS) loaded[j] = LOAD(row, min(r + j * lanes, end - 1), column);
      UNROLLED(j, LOADS) if (r + j * lanes < end) ADD(0, loaded[j], r + j * lanes);
    }
  }
  totals[item] = SUM(0);
  for (int distance = lanes / 2; distance > 0; distance /= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (lane < distance) totals[item] = combine(totals[item], totals[item + distance * (inner == 1 ? 1 : across)]);
  }
  if (lane == 0 && output < outputs) {
    FINISH_PART(row, column, totals[item]);
  }
}
#endif

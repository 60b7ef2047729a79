// Reduces the middle axis of [outer, length, inner] in `parts` chunks, with combine() and NEUTRAL on the type ACC.
// With one part the result goes to `out`, and otherwise to `partial`, as [outer, parts, inner], for another pass.
// LOAD(i, r) gives the element with flat index i, which is number r along the axis.
#define REDUCE_PARAMETERS \
  global OUT* restrict out, global ACC* restrict partial, int outputs, int length, int inner, int parts, int chunk
#define FINISH_PART(row, column, value) \
  if (parts > 1) partial[((row) * parts + part) * inner + (column)] = value; \
  else STORE(out, (row) * inner + (column), RESULT(value))

#if FOR_CPU
// A work-item keeps LANES sums, which become vector registers: of one row if inner is 1, and else of adjacent columns.
kernel void KERNEL(REDUCE_PARAMETERS, int unused SOURCE) {
  const int blocks = (inner + LANES - 1) / LANES;
  const int left = get_global_id(0) % blocks * LANES;
  const int part = get_global_id(0) / blocks % parts;
  const int row = get_global_id(0) / blocks / parts;
  const int first = row * length * inner + left;
  const int end = min(length, part * chunk + chunk);
  int r = part * chunk;
  ACC sums[LANES];
  if (inner > 1) {
    const int width = min(LANES, inner - left);
    for (int j = 0; j < width; j++) sums[j] = NEUTRAL;
    for (; r < end; r++) {
      for (int j = 0; j < width; j++) sums[j] = combine(sums[j], LOAD(first + r * inner + j, r));
    }
    for (int j = 0; j < width; j++) {
      FINISH_PART(row, left + j, sums[j]);
    }
    return;
  }
  ACC sum = NEUTRAL;
  if (end - r >= LANES) {
    for (int j = 0; j < LANES; j++) sums[j] = NEUTRAL;
    for (; r + LANES <= end; r += LANES) {
      _Pragma("nounroll") for (int j = 0; j < LANES; j++) sums[j] = combine(sums[j], LOAD(first + r + j, r + j));
    }
    for (int j = 0; j < LANES; j++) sum = combine(sum, sums[j]);
  }
  for (; r < end; r++) sum = combine(sum, LOAD(first + r, r));
  FINISH_PART(row, 0, sum);
}
#else
// `lanes` work-items, a power of two, share one output. They are so placed that neighbours read neighbouring elements.
kernel IN_GROUPS_OF(GROUP) void KERNEL(REDUCE_PARAMETERS, int lanes SOURCE) {
  local ACC sums[GROUP];
  const int item = get_local_id(0);
  const int across = GROUP / lanes;
  const int lane = inner == 1 ? item % lanes : item / across;
  const int part = get_group_id(0) % parts;
  const int output = get_group_id(0) / parts * across + (inner == 1 ? item / lanes : item % across);
  const int row = output / inner;
  const int column = output % inner;

  ACC sum = NEUTRAL;
  if (output < outputs) {
    const int first = row * length * inner + column;
    const int end = min(length, part * chunk + chunk);
    int r = part * chunk + lane;
    for (; r + (LOADS - 1) * lanes < end; r += LOADS * lanes) {
      ACC values[LOADS];
      UNROLLED(j, LOADS) values[j] = LOAD(first + (r + j * lanes) * inner, r + j * lanes);
      UNROLLED(j, LOADS) sum = combine(sum, values[j]);
    }
    for (; r < end; r += lanes) sum = combine(sum, LOAD(first + r * inner, r));
  }
  sums[item] = sum;
  for (int distance = GROUP / 2; distance > 0; distance /= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (distance < lanes && lane < distance) {
      sums[item] = combine(sums[item], sums[item + distance * (inner == 1 ? 1 : across)]);
    }
  }
  if (lane == 0 && output < outputs) {
    FINISH_PART(row, column, sums[item]);
  }
}
#endif

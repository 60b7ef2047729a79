// Running totals along the middle axis of [outer, length, inner], in `parts` chunks. combine() need not commute. With
// `totalsOnly`, each chunk's total goes to `totals`, as [outer, parts, inner]. Otherwise `totals` must hold the chunks'
// totals, already scanned, and the running totals of the elements go to `out`.
#define SCAN_PARAMETERS \
  global OUT *restrict out, global ACC *restrict totals, int totalsOnly, int chunks, int length, int inner, int parts

#define WALK(most, width)                                                                      \
  {                                                                                            \
    ACC sums[most], carries[most];                                                             \
    for (int j = 0; j < width; j++) {                                                          \
      sums[j] = NEUTRAL;                                                                       \
      carries[j] = part > 0 && !totalsOnly ? totals[(index - 1) * inner + left + j] : NEUTRAL; \
    }                                                                                          \
    for (int r = part * chunk; r < end; r++) {                                                 \
      for (int j = 0; j < width; j++) {                                                        \
        sums[j] = combine(sums[j], LOAD(first + r * inner + j));                               \
        if (!totalsOnly) STORE(out, first + r * inner + j, combine(carries[j], sums[j]));      \
      }                                                                                        \
    }                                                                                          \
    for (int j = 0; totalsOnly && j < width; j++) totals[index * inner + left + j] = sums[j];  \
  }

// A work-item walks through `batch` chunks, each of up to COLUMNS adjacent columns.
kernel void SERIAL(SCAN_PARAMETERS, int chunk, int batch SOURCE) {
  const int blocks = (inner + COLUMNS - 1) / COLUMNS;
  const int left = get_global_id(0) % blocks * COLUMNS, width = min(COLUMNS, inner - left);
  const int start = get_global_id(0) / blocks * batch;
  for (int index = start; index < min(chunks / inner, start + batch); index++) {
    const int part = index % parts, first = index / parts * length * inner + left;
    const int end = min(length, part * chunk + chunk);
    // A single column keeps its total in a register.
    if (COLUMNS == 1 || inner == 1)
      WALK(1, 1)
    else
      WALK(COLUMNS, width)
  }
}

#if !FOR_CPU
// One work-group takes a chunk of GROUP × ITEMS elements through local memory. inner is 1.
// ITEMS is odd, so that the work-items' runs start in different memory banks.
kernel IN_GROUPS_OF(GROUP) void TILED(SCAN_PARAMETERS, int chunk, int batch SOURCE) {
  local ACC tile[GROUP * ITEMS];
  local ACC room[GROUP_SCAN_ROOM];
  const int item = get_local_id(0);
  const int index = get_group_id(0);
  const int part = index % parts;
  const int first = index / parts * length + part * chunk;
  const int count = min(chunk, length - part * chunk);

  ACC values[ITEMS];
  UNROLLED(j, ITEMS) values[j] = LOAD(first + min(j * GROUP + item, count - 1));
  UNROLLED(j, ITEMS) tile[j * GROUP + item] = j * GROUP + item < count ? values[j] : NEUTRAL;
  barrier(CLK_LOCAL_MEM_FENCE);
  ACC sum = NEUTRAL;
  UNROLLED(j, ITEMS) values[j] = sum = combine(sum, tile[item * ITEMS + j]);
  const ACC before = scanGroup(room, sum);
  if (!totalsOnly) {
    const ACC carry = part > 0 ? combine(totals[index - 1], before) : before;
    UNROLLED(j, ITEMS) tile[item * ITEMS + j] = combine(carry, values[j]);
  } else if (item == GROUP - 1) {
    totals[index] = combine(before, sum);
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  UNROLLED(j, ITEMS) {
    if (!totalsOnly && j * GROUP + item < count) STORE(out, first + j * GROUP + item, tile[j * GROUP + item]);
  }
}
#endif

// Runs WRITE(out, at, value) for each element of a fused expression of type T.
#if FOR_CPU
kernel void each(global OUT* restrict out, int count, int width PARAMETERS) {
  const int first = get_global_id(0) * ITEMS;
  int left = min(ITEMS, count - first);
  for (int row = first / width, start = first % width; left > 0; row++, start = 0) {
    const int end = min(width, start + left);
    for (int i = start; i < end; i++) WRITE(out, place(row, i ARGUMENTS), element(row, i ARGUMENTS));
    left -= end - start;
  }
}
#else
kernel IN_GROUPS_OF(GROUP) void each(global OUT* restrict out, int count, int width PARAMETERS) {
  const int first = get_group_id(0) * (GROUP * ITEMS) + get_local_id(0);
  // No branch stands between the loads, so they are all in flight together.
  T values[ITEMS];
  UNROLLED(j, ITEMS) values[j] = element(min(first + j * GROUP, count - 1) ARGUMENTS);
  UNROLLED(j, ITEMS) {
    const int i = first + j * GROUP;
    if (i < count) WRITE(out, place(i ARGUMENTS), values[j]);
  }
}
#endif

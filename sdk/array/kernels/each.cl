// Runs WRITE(i, value) for each element of a fused expression of type T.
#if FOR_CPU
kernel void each(global OUT* restrict out, int count PARAMETERS) {
  const int first = get_global_id(0) * ITEMS;
  const int end = min(first + ITEMS, count);
  for (int i = first; i < end; i++) WRITE(i, element(i ARGUMENTS));
}
#else
kernel IN_GROUPS_OF(GROUP) void each(global OUT* restrict out, int count PARAMETERS) {
  const int first = get_group_id(0) * (GROUP * ITEMS) + get_local_id(0);
  // No branch stands between the loads, so they are all in flight together.
  T values[ITEMS];
  UNROLLED(j, ITEMS) values[j] = element(min(first + j * GROUP, count - 1) ARGUMENTS);
  UNROLLED(j, ITEMS) {
    const int i = first + j * GROUP;
    if (i < count) WRITE(i, values[j]);
  }
}
#endif

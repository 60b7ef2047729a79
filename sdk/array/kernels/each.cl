// Runs WRITE(out, at, value) for each element of a fused expression of type T.
#if FOR_CPU
// A work-item takes a block of `rows` × `columns`.
kernel void each(global OUT* restrict out, int height, int width, int rows, int columns PARAMETERS) {
  const int across = (width + columns - 1) / columns;
  const int top = get_global_id(0) / across * rows, left = get_global_id(0) % across * columns;
  const int bottom = min(height, top + rows), right = min(width, left + columns);
  for (int row = top; row < bottom; row++) {
    for (int i = left; i < right; i++) WRITE(out, place(row, i ARGUMENTS), element(row, i ARGUMENTS));
  }
}
#else
kernel IN_GROUPS_OF(GROUP) void each(global OUT* restrict out, int count PARAMETERS) {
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

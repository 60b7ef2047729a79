// A driver that miscompiles an early return before a barrier ignores the last line's guard.
kernel void probe(global uchar* values, uchar count, uchar skip) {
  const int i = get_global_id(0);
  if (skip) {
    values[i] = 0;
    return;
  }
#ifdef WITH_BARRIERS
  local uchar group[256];
  group[get_local_id(0)] = values[i];
  barrier(CLK_LOCAL_MEM_FENCE);
  const uchar value = group[get_local_id(0)];
  barrier(CLK_LOCAL_MEM_FENCE);
#else
  const uchar value = values[i];
#endif
  if (i < count) values[i] = value * 3 + i;
}

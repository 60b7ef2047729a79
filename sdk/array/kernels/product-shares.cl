// Adds up the shares of a product whose depth was split. `lanes` work-items, a power of two, take each element.
kernel IN_GROUPS_OF(ADDERS) void gather(global const T* restrict shares, global T* restrict c, int count, int m, int n,
                                        int parts, int lanes, int4 inC, T alpha, T beta) {
  local T sums[ADDERS];
  const int item = get_local_id(0), across = ADDERS / lanes;
  const int i = get_group_id(0) * across + item % across;
  const int batch = i / (m * n), at = i % (m * n);
  T sum = 0;
  for (int part = item / across; i < count && part < parts; part += lanes)
    sum += shares[(batch * parts + part) * m * n + at];
  sums[item] = sum;
  SYNCHRONISE(CLK_LOCAL_MEM_FENCE);
  if (item >= across || i >= count) return;
  for (int lane = 1; lane < lanes; lane++) sum += sums[lane * across + item];
  UPDATE(c[inC.OFFSET + batch * inC.BATCH + at / n * inC.ROW + at % n * inC.COLUMN], sum, beta);
}

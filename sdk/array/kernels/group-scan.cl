// Combines, in order, the values of the work-items before this one. Every work-item of the group must call it.
// `values` has GROUP_SCAN_ROOM elements, and is free again after the next barrier.
#define RAKE 16
#define GROUP_SCAN_ROOM (GROUP / RAKE * (RAKE + 1))

INLINE ACC scanGroup(local ACC* values, ACC value) {
  const int item = get_local_id(0);
  // Each row of RAKE values has one more place, for its total. The odd pitch also spreads rows over the memory banks.
  const int place = item + item / RAKE;
  values[place] = value;
  barrier(CLK_LOCAL_MEM_FENCE);
  if (item < GROUP / RAKE) {
    local ACC* row = values + item * (RAKE + 1);
    ACC sum = NEUTRAL;
    UNROLLED(j, RAKE) {
      const ACC next = row[j];
      row[j] = sum;
      sum = combine(sum, next);
    }
    row[RAKE] = sum;
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  ACC before = NEUTRAL;
  UNROLLED(row, GROUP / RAKE - 1) {
    if (row < item / RAKE) before = combine(before, values[row * (RAKE + 1) + RAKE]);
  }
  return combine(before, values[place]);
}

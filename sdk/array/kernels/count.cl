// Counts how often a fused expression has each value from 0 to bins - 1. Other values are left out.
// A work-group counts its chunk in local memory if the bins fit there.
#if FOR_CPU
#define COUNTERS 1
#define BATCH 256
#define EACH_OF_BATCH(j) for (int j = 0; j < filled; j++)
#define INCREMENT(counter) (counter)++
#else
#define COUNTERS GROUP
#define BATCH 8
#define EACH_OF_BATCH(j) UNROLLED(j, BATCH)
#define INCREMENT(counter) atomic_inc(&(counter))
#endif

kernel IN_GROUPS_OF(COUNTERS) void tally(global int* counts, int count, int bins, int chunk PARAMETERS) {
  local int found[LOCAL_BINS];
  const int item = get_local_id(0);
  const int localBins = bins <= LOCAL_BINS ? bins : 0;
  for (int bin = item; bin < localBins; bin += COUNTERS) found[bin] = 0;
  SYNCHRONISE(CLK_LOCAL_MEM_FENCE);
  const int first = get_group_id(0) * chunk;
  const int end = min(count, first + chunk);
  // Finding a batch of bins apart from counting them lets a CPU vectorize, and a GPU keep several loads in flight.
  for (int start = first + item; start < end; start += BATCH * COUNTERS) {
    const int filled = min(BATCH, (end - start + COUNTERS - 1) / COUNTERS);
    int batch[BATCH];
    EACH_OF_BATCH(j) batch[j] = element(start + (FOR_CPU ? j : min(j, filled - 1)) * COUNTERS ARGUMENTS);
    EACH_OF_BATCH(j) {
      const uint bin = j < filled ? batch[j] : -1;
      if (bin < localBins)
        INCREMENT(found[bin]);
      else if (bin < bins)
        atomic_inc(&counts[bin]);
    }
  }
  SYNCHRONISE(CLK_LOCAL_MEM_FENCE);
  for (int bin = item; bin < localBins; bin += COUNTERS) {
    if (found[bin] > 0) atomic_add(&counts[bin], found[bin]);
  }
}

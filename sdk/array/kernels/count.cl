// Counts how often a fused expression has each value from 0 to bins - 1. Other values are left out.
// A work-group counts its chunk in local memory if the bins fit there.
#if FOR_CPU
#define COUNTERS 1
#define INCREMENT(counter) (counter)++
#else
#define COUNTERS GROUP
#define INCREMENT(counter) atomic_inc(&(counter))
#endif

kernel IN_GROUPS_OF(COUNTERS) void tally(global int* counts, int count, int bins, int chunk PARAMETERS) {
  local int found[LOCAL_BINS];
  const int item = get_local_id(0);
  const int localBins = bins <= LOCAL_BINS ? bins : 0;
  for (int bin = item; bin < localBins; bin += COUNTERS) found[bin] = 0;
  SYNCHRONISE(CLK_LOCAL_MEM_FENCE);
  const int first = get_group_id(0) * chunk;
  for (int i = first + item; i < min(count, first + chunk); i += COUNTERS) {
    const int bin = element(i ARGUMENTS);
    if (bin >= 0 && bin < localBins) INCREMENT(found[bin]);
    else if (bin >= 0 && bin < bins) atomic_inc(&counts[bin]);
  }
  SYNCHRONISE(CLK_LOCAL_MEM_FENCE);
  for (int bin = item; bin < localBins; bin += COUNTERS) {
    if (found[bin] > 0) atomic_add(&counts[bin], found[bin]);
  }
}

// Each work-group of 256 sums its part of `values` into the part's first element. The last part may be short.
// Every branch around a barrier is uniform, so this is legal OpenCL.
#define GROUP 256

kernel void sum(global int* values, int count) {
  local int partial[GROUP];
  const int item = get_local_id(0);
  const int first = get_group_id(0) * GROUP;
  const int lastLength = count - (get_num_groups(0) - 1) * GROUP;
  if (first + item < count) partial[item] = values[first + item];
  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);

  if (lastLength == GROUP) {
    for (int span = 2; span <= GROUP; span *= 2) {
      if ((item + 1) % span == 0) partial[item] += partial[item - span / 2];
      barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (item == GROUP - 1) values[first] = partial[item];
  } else if (get_group_id(0) != get_num_groups(0) - 1) {
    for (int span = 2; span <= GROUP; span *= 2) {
      if ((item + 1) % span == 0) partial[item] += partial[item - span / 2];
      barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (item == GROUP - 1) values[first] = partial[item];
  } else {
    int whole = 1;
    while (whole * 2 <= lastLength) whole *= 2;
    for (int span = 2; span <= whole; span *= 2) {
      if ((item + 1) % span == 0 && item < whole) partial[item] += partial[item - span / 2];
      barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (item == whole - 1) {
      for (int rest = whole; rest < lastLength; rest++) partial[item] += values[first + rest];
      values[first] = partial[item];
    }
  }
}

// Adds to `sum`, in their order, the values from number `from` on whose sorted target is `target`.
INLINE T NAME(addRun)(T sum, int target, int from, int count, global const int* targets, global const S* values) {
  for (int j = from; j < count && targets[j] == target; j++) sum = ADD(sum, j);
  return sum;
}

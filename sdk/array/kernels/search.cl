// How many of the sorted values come before `value`, or with `orEqual` do not come after it. NaN sorts last.
INLINE int NAME(search)(T value, int count, bool orEqual, global const T* sorted) {
  int low = 0;
  // Every value takes the same number of steps, so no branch depends on it.
  for (int left = count; left > 0; left /= 2) {
    const T middle = sorted[low + (left - 1) / 2];
    const T a = orEqual ? value : middle;
    const T b = orEqual ? middle : value;
    low += ((a < b) | ((b != b) & (a == a))) != orEqual ? (left + 1) / 2 : 0;
  }
  return low;
}

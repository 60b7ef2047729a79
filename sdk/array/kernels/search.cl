// How many of the sorted values come before `value`, or with `orEqual` do not come after it. NaN sorts last.
INLINE int NAME(search)(T value, int count, bool orEqual, global const T* sorted) {
  int low = 0;
  for (int high = count; low < high;) {
    const int middle = low + (high - low) / 2;
    const T a = orEqual ? value : sorted[middle];
    const T b = orEqual ? sorted[middle] : value;
    if ((a < b || (b != b && a == a)) != orEqual) low = middle + 1;
    else high = middle;
  }
  return low;
}

// The accumulator of argmin and argmax. A NaN wins over any number, and of equal values the first one wins.
struct Extreme {
  T value;
  int index;
};

INLINE struct Extreme extreme(T value, int index) {
  const struct Extreme made = {value, index};
  return made;
}

INLINE struct Extreme moreExtreme(struct Extreme a, struct Extreme b) {
  const bool aIsNan = a.value != a.value;
  const bool ties = a.value == b.value || (aIsNan && b.value != b.value);
  const bool aWins = ties ? a.index < b.index : aIsNan || a.value BEATS b.value;
  return extreme(aWins ? a.value : b.value, aWins ? a.index : b.index);
}

// Takes in an element that comes after all those that the holder has met.
INLINE void challenge(T* holder, int* place, T value, int index) {
  const bool wins = ((value BEATS * holder) | (value != value)) & (*holder == *holder);
  *holder = wins ? value : *holder;
  *place = wins ? index : *place;
}

// The bin of a value among `count` bins of one width, or -1. Arithmetic guesses it, and the edges settle a close call.
INLINE int NAME(T value, int count, global const T* restrict edges) {
  const T low = edges[0], high = edges[count];
  const bool isInside = (value >= low) & (value <= high);
  const T share = (value / 2 - low / 2) * (count / (high / 2 - low / 2));
  const int guess = isInside & (share < count) ? (int)share : count - 1;
  const int bin = guess - (value < edges[guess]) + ((value >= edges[guess + 1]) & (guess < count - 1));
  return isInside ? bin : -1;
}

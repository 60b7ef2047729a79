// Miller and Rabin's test. With the bases 2, 7 and 61 it is exact for every 32-bit number.
bool passes(uint n, uint base) {
  const uint twos = 31 - clz((n - 1) & -(n - 1));
  ulong power = 1;
  ulong square = base % n;
  for (uint rest = (n - 1) >> twos; rest > 0; rest >>= 1) {
    if (rest & 1) power = power * square % n;
    square = square * square % n;
  }
  if (power == 1) return true;
  for (uint step = 0; step < twos; step++) {
    if (power == n - 1) return true;
    power = power * power % n;
  }
  return false;
}

bool isPrime(uint n) {
  if (n == 2 || n == 3 || n == 5 || n == 7 || n == 61) return true;
  if (n < 2 || n % 2 == 0 || n % 3 == 0 || n % 5 == 0 || n % 7 == 0) return false;
  return passes(n, 2) && passes(n, 7) && passes(n, 61);
}

// Each work-item takes RUN numbers of those from `first` to `last`.
kernel void count(global uint* total, uint first, uint last) {
  const ulong start = first + get_global_id(0) * (ulong)RUN;
  uint found = 0;
  for (ulong n = start; n < start + RUN && n <= last; n++) found += isPrime(n);
  if (found > 0) atomic_add(total, found);
}

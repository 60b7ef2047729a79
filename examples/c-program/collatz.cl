// How many steps each number takes to reach 1. On the way, values pass 2^32.
kernel void count_steps(global ushort* steps) {
  const size_t i = get_global_id(0);
  ushort count = 0;
  for (ulong n = i + 1; n != 1; count++) n = n % 2 ? 3 * n + 1 : n / 2;
  steps[i] = count;
}

kernel void count(global int* out) { out[get_global_id(0)] = get_global_id(0) + 1; }

kernel void endless(volatile global int* out) {
  while (out[1] == 0) out[0]++;
}

kernel void farWrite(global int* out) { *(volatile global int*)((size_t)out ^ (1UL << 62)) = 1; }

kernel void race(global int* out) { out[0] = get_global_id(0); }

kernel void greet(global int* out) { printf("héllo from %d\n", (int)get_global_id(0)); }

kernel void chatter(global int* out) { printf("%099d\n", 0); }

inline int roundedUp(int value) {
  while (value % 4) value++;
  return value;
}
static __attribute__((always_inline)) void store(global int* restrict place, int value) { *place = value; }
kernel void roundUp(global int* values) { store(values + get_global_id(0), roundedUp(values[get_global_id(0)])); }

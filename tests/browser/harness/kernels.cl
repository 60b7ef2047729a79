kernel void twice(global int* values) { values[get_global_id(0)] *= 2; }

kernel void endless(global volatile int* values) {
  while (values[0] >= 0) values[1]++;
}

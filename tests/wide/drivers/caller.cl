int twice(int x);

kernel void callTwice(global int* out) { out[0] = twice(21); }

kernel void square(global float* a) {}

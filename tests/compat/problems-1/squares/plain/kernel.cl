kernel void square(global float* a) { a[get_global_id(0)] *= a[get_global_id(0)]; }

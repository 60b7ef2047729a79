// Edit this, or drop a .cl file on the page. The form below follows the kernel's parameters.
kernel void saxpy(float a, global const float* x, global float* y) {
  const int i = get_global_id(0);
  y[i] += a * x[i];
  if (i < 3) printf("work-item %d wrote %.1f\n", i, y[i]);
}

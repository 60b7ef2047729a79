// c = a × b for n × n matrices stored by rows, split into as many pieces as there are work-items.
// Each computes `count` elements in a run. With one work-item and a count of n², it is the whole product.
kernel void multiply(global const float* a, global const float* b, global float* c, int n, int count) {
  const int first = get_global_id(0) * count;
  const int end = min(first + count, n * n);
  for (int element = first; element < end; element++) {
    const int row = element / n;
    const int column = element % n;
    float sum = 0;
    for (int k = 0; k < n; k++) sum += a[row * n + k] * b[k * n + column];
    c[element] = sum;
  }
}

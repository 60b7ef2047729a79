#pragma OPENCL EXTENSION cl_khr_fp64 : enable

double3 positionOf(global const double* p, int n, int body) { return (double3)(p[body], p[n + body], p[2 * n + body]); }

kernel void accelerate(global const double* masses, global const double* p, global double* v, int n, double dt,
                       double softening) {
  for (int i = get_global_id(0); i < n; i += get_global_size(0)) {
    double3 acceleration = 0;
    for (int j = 0; j < n; j++) {
      const double3 d = positionOf(p, n, j) - positionOf(p, n, i);
      const double squared = dot(d, d) + softening;
      acceleration += masses[j] * d / (squared * sqrt(squared));
    }
    v[i] += dt * acceleration.x;
    v[n + i] += dt * acceleration.y;
    v[2 * n + i] += dt * acceleration.z;
  }
}

kernel void drift(global double* p, global const double* v, double dt) {
  const size_t i = get_global_id(0);
  p[i] += dt * v[i];
}

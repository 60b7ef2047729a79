#pragma OPENCL EXTENSION cl_khr_fp64 : enable

double8 inverseRoot(double8 x) {
  double8 root = convert_double8(rsqrt(convert_float8(x)));
  root *= 1.5 - 0.5 * x * root * root;
  return root * (1.5 - 0.5 * x * root * root);
}

double sumLanes(double8 lanes) { return dot(lanes.lo + lanes.hi, (double4)(1)); }

kernel void advance(global const double* masses, global const double* now, global double* next, global double* v, int n,
                    double dt, double softening) {
  const int i = get_global_id(0);
  const double x = now[i], y = now[n + i], z = now[2 * n + i];
  double8 ax = 0, ay = 0, az = 0;
  for (int j = 0; j < n / 8; j++) {
    const double8 dx = vload8(j, now) - x, dy = vload8(j, now + n) - y, dz = vload8(j, now + 2 * n) - z;
    const double8 root = inverseRoot(dx * dx + dy * dy + dz * dz + softening);
    const double8 pull = vload8(j, masses) * root * root * root;
    ax += dx * pull;
    ay += dy * pull;
    az += dz * pull;
  }
  next[i] = x + dt * (v[i] += dt * sumLanes(ax));
  next[n + i] = y + dt * (v[n + i] += dt * sumLanes(ay));
  next[2 * n + i] = z + dt * (v[2 * n + i] += dt * sumLanes(az));
}

#pragma OPENCL EXTENSION cl_khr_fp64 : enable

// One step of gravity between all pairs. A state is n positions, each with its mass in w, and then n velocities.
kernel void advance(global const double4* restrict from, global double4* restrict to, double dt, double softening) {
  const int n = get_global_size(0);
  const int i = get_global_id(0);
  const double4 body = from[i];
  double3 pull = 0;
  for (int j = 0; j < n; j++) {
    const double3 apart = from[j].xyz - body.xyz;
    const double inverse = rsqrt(dot(apart, apart) + softening);
    pull += apart * (from[j].w * inverse * inverse * inverse);
  }
  const double4 velocity = from[n + i] + (double4)(pull * dt, 0);
  to[n + i] = velocity;
  to[i] = body + velocity * dt;
}

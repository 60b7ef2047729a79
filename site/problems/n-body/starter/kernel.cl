#pragma OPENCL EXTENSION cl_khr_fp64 : enable

kernel void move(global double* positions, global const double* velocities, double dt) {
  positions[get_global_id(0)] += dt * velocities[get_global_id(0)];
}

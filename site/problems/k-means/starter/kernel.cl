kernel void label(global const float4* points, global const float4* centres, int k, global int* labels) {
  labels[get_global_id(0)] = 0;  // Make this the index of the nearest centre.
}

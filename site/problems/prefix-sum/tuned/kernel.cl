kernel void totalBlock(global const uint4* list, global uint* totals) {
  list += get_global_id(0) * (BLOCK / 4);
  uint4 sum = 0;
  for (int i = 0; i < BLOCK / 4; i++) sum += list[i];
  totals[get_global_id(0)] = sum.x + sum.y + sum.z + sum.w;
}

kernel void totalsToStarts(global uint* totals, int blocks) {
  uint start = 0;
  for (int block = 0; block < blocks; block++) {
    const uint total = totals[block];
    totals[block] = start;
    start += total;
  }
}

kernel void scanBlock(global uint4* list, global const uint* starts) {
  list += get_global_id(0) * (BLOCK / 4);
  uint before = starts[get_global_id(0)];
  for (int i = 0; i < BLOCK / 4; i++) {
    uint4 four = list[i];
    four.yzw += four.xyz;
    four.zw += four.xy;
    list[i] = four + before;
    before += four.w;
  }
}

// Makes up to four short changes within one array, one after another, in one work-group. Each is an int4 of its
// target's offset and stride, and its source's. A source's offset of -1 stands for the value that is given.
INLINE void move(global OUT* array, int4 places, int count, T value) {
  for (int i = get_local_id(0); i < count; i += FOR_CPU ? 1 : GROUP) {
    const T moved = places.z < 0 ? value : LOAD(array, places.z + i * places.w);
    STORE(array, places.x + i * places.y, moved);
  }
  SYNCHRONISE(CLK_GLOBAL_MEM_FENCE);
}

kernel void moves(global OUT* array, int16 places, int4 counts, T first, T second, T third, T fourth) {
  move(array, places.s0123, counts.x, first);
  move(array, places.s4567, counts.y, second);
  move(array, places.s89ab, counts.z, third);
  move(array, places.scdef, counts.w, fourth);
}

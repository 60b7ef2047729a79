kernel void add(global uint* total, uint amount) { *total += amount; }

// Gives each word of a buffer a value that depends on its place, so that a wrapped offset shows.
kernel void stamp(global uint4* words) {
  const size_t at = get_global_id(0);
  words[at] += (uint)(at >> 16);
}

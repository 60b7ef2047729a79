// Copies or fills a box of bytes. Each item writes what lies in one word of one row.

struct Move {
  // An address, and the pitches of rows and slices. `source.w` says whether to take the pattern instead.
  destination: vec4u,
  source: vec4u,
  // The width, height and depth, and the most words that a row touches.
  box: vec4u,
  pattern: array<vec4u, 8>,
}

override SIZE_X = 1u;

@group(0) @binding(0) var<storage, read_write> memory: array<atomic<u32>>;
@group(0) @binding(1) var<uniform> order: Move;

fn sourceWord(at: u32) -> u32 {
  if (order.source.w != 0u) { return order.pattern[(at >> 4u) & 7u][(at >> 2u) & 3u]; }
  return atomicLoad(&memory[at >> 2u]);
}

fn moveWord(word: u32, row: u32, slice: u32) {
  let start = dot(order.destination.xyz, vec3u(1u, row, slice));
  let at = (start & ~3u) + word * 4u;
  let first = max(at, start);
  let end = min(at + 4u, start + order.box.x);
  if (first >= end) { return; }
  let source = dot(order.source.xyz, vec3u(1u, row, slice)) + at - start;
  let shift = (source & 3u) * 8u;
  var value = sourceWord(source);
  if (shift != 0u) { value = (value >> shift) | (sourceWord(source + 4u) << (32u - shift)); }
  if (end - first == 4u) {
    atomicStore(&memory[at >> 2u], value);
    return;
  }
  // The rest of the word may be another row's.
  let mask = ((1u << ((end - first) * 8u)) - 1u) << ((first - at) * 8u);
  atomicAnd(&memory[at >> 2u], ~mask);
  atomicOr(&memory[at >> 2u], value & mask);
}

@compute @workgroup_size(SIZE_X)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
  let box = order.box;
  for (var index = id.x; index < box.w * box.y * box.z; index += groups.x * SIZE_X) {
    let row = index / box.w;
    moveWord(index - row * box.w, row % box.y, row / box.y);
  }
}

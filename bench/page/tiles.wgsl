// c = a × b with the techniques of the OpenCL kernel: tiles in workgroup memory, two sets of them, a fetch ahead into
// registers, 16-byte accesses and a register tile. N, a multiple of 4, and the tile's shape are declared ahead of this.
// The slab of a is not transposed, because WGSL makes writes to two components of one vector a race.
const PITCH = N / 4;
const TILE_QUADS = TILE_COLUMNS / 4;
const ITEM_QUADS = ITEM_COLUMNS / 4;
const DEPTH_QUADS = DEPTH / 4;
const GROUP_X = TILE_COLUMNS / ITEM_COLUMNS;
const GROUP_Y = TILE_ROWS / ITEM_ROWS;
const ITEMS = GROUP_X * GROUP_Y;
const A_LOADS = TILE_ROWS * DEPTH_QUADS / ITEMS;
const B_LOADS = DEPTH * TILE_QUADS / ITEMS;

@group(0) @binding(0) var<storage> a: array<vec4f, N * PITCH>;
@group(0) @binding(1) var<storage> b: array<vec4f, N * PITCH>;
@group(0) @binding(2) var<storage, read_write> c: array<vec4f, N * PITCH>;

var<workgroup> slabA: array<array<vec4f, TILE_ROWS * DEPTH_QUADS>, 2>;
var<workgroup> slabB: array<array<vec4f, DEPTH * TILE_QUADS>, 2>;

@compute @workgroup_size(GROUP_X, GROUP_Y)
fn main(
  @builtin(workgroup_id) group: vec3u,
  @builtin(local_invocation_id) place: vec3u,
  @builtin(local_invocation_index) item: u32,
) {
  let top = group.y * TILE_ROWS;
  let left = group.x * TILE_QUADS;
  var sum: array<array<vec4f, ITEM_QUADS>, ITEM_ROWS>;
  var nextA: array<vec4f, A_LOADS>;
  var nextB: array<vec4f, B_LOADS>;

  for (var slab = 0u; slab < (N + DEPTH - 1) / DEPTH + 1; slab++) {
    let side = slab & 1;
    for (var i = 0u; i < A_LOADS; i++) {
      let row = top + (i * ITEMS + item) / DEPTH_QUADS;
      let quad = slab * DEPTH_QUADS + (i * ITEMS + item) % DEPTH_QUADS;
      nextA[i] = vec4f();
      if (row < N && quad < PITCH) { nextA[i] = a[row * PITCH + quad]; }
    }
    for (var i = 0u; i < B_LOADS; i++) {
      let row = slab * DEPTH + (i * ITEMS + item) / TILE_QUADS;
      let quad = left + (i * ITEMS + item) % TILE_QUADS;
      nextB[i] = vec4f();
      if (row < N && quad < PITCH) { nextB[i] = b[row * PITCH + quad]; }
    }
    if (slab > 0) {
      for (var k = 0u; k < DEPTH_QUADS; k++) {
        for (var q = 0u; q < ITEM_QUADS; q++) {
          let at = k * 4 * TILE_QUADS + q * GROUP_X + place.x;
          let b0 = slabB[side ^ 1][at];
          let b1 = slabB[side ^ 1][at + TILE_QUADS];
          let b2 = slabB[side ^ 1][at + 2 * TILE_QUADS];
          let b3 = slabB[side ^ 1][at + 3 * TILE_QUADS];
          for (var r = 0u; r < ITEM_ROWS; r++) {
            let p = slabA[side ^ 1][(r * GROUP_Y + place.y) * DEPTH_QUADS + k];
            sum[r][q] = sum[r][q] + p.x * b0 + p.y * b1 + p.z * b2 + p.w * b3;
          }
        }
      }
    }
    for (var i = 0u; i < A_LOADS; i++) { slabA[side][i * ITEMS + item] = nextA[i]; }
    for (var i = 0u; i < B_LOADS; i++) { slabB[side][i * ITEMS + item] = nextB[i]; }
    workgroupBarrier();
  }

  for (var r = 0u; r < ITEM_ROWS; r++) {
    for (var q = 0u; q < ITEM_QUADS; q++) {
      let row = top + r * GROUP_Y + place.y;
      let quad = left + q * GROUP_X + place.x;
      if (row < N && quad < PITCH) { c[row * PITCH + quad] = sum[r][q]; }
    }
  }
}

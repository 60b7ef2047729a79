// Kernels of `kernels.cl`, written by hand with the same algorithms.
@group(0) @binding(0) var<storage> input: array<f32>;
@group(0) @binding(1) var<storage, read_write> out: array<f32>;
@group(0) @binding(2) var<uniform> n: u32;

@compute @workgroup_size(256)
fn saxpy(@builtin(global_invocation_id) id: vec3u) {
  if (id.x < n) { out[id.x] = 2.5 * input[id.x] + input[n + id.x]; }
}

@compute @workgroup_size(16, 16)
fn product(@builtin(global_invocation_id) id: vec3u) {
  var sum = 0.0;
  for (var k = 0u; k < n; k++) { sum += input[id.y * n + k] * input[n * n + k * n + id.x]; }
  out[id.y * n + id.x] = sum;
}

var<workgroup> a: array<array<f32, 16>, 16>;
var<workgroup> b: array<array<f32, 16>, 16>;

@compute @workgroup_size(16, 16)
fn tiledProduct(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_id) at: vec3u) {
  var sum = 0.0;
  for (var start = 0u; start < n; start += 16u) {
    a[at.y][at.x] = input[id.y * n + start + at.x];
    b[at.y][at.x] = input[n * n + (start + at.y) * n + id.x];
    workgroupBarrier();
    for (var k = 0u; k < 16u; k++) { sum += a[at.y][k] * b[k][at.x]; }
    workgroupBarrier();
  }
  out[id.y * n + id.x] = sum;
}

fn bodyAt(i: u32) -> vec4f { return vec4f(input[4u * i], input[4u * i + 1u], input[4u * i + 2u], input[4u * i + 3u]); }

@compute @workgroup_size(256)
fn nBody(@builtin(global_invocation_id) id: vec3u) {
  let own = bodyAt(id.x);
  var pull = vec3f();
  for (var other = 0u; other < n; other++) {
    let body = bodyAt(other);
    let apart = body.xyz - own.xyz;
    let inverse = inverseSqrt(dot(apart, apart) + 0.01);
    pull += body.w * inverse * inverse * inverse * apart;
  }
  out[id.x] = length(pull);
}

var<workgroup> values: array<f32, 256>;

@compute @workgroup_size(256)
fn treeSum(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) item: u32) {
  values[item] = input[id.x];
  for (var span = 128u; span > 0u; span /= 2u) {
    workgroupBarrier();
    if (item < span) { values[item] += values[item + span]; }
  }
  if (item == 0u) { out[id.x / 256u] = values[0]; }
}

@compute @workgroup_size(256)
fn scan(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) item: u32) {
  values[item] = input[id.x];
  for (var span = 1u; span < 256u; span *= 2u) {
    workgroupBarrier();
    var before = 0.0;
    if (item >= span) { before = values[item - span]; }
    workgroupBarrier();
    values[item] += before;
  }
  out[id.x] = values[item];
}

@compute @workgroup_size(256)
fn bitonicSort(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) item: u32) {
  values[item] = input[id.x];
  for (var run = 2u; run <= 256u; run *= 2u) {
    for (var span = run / 2u; span > 0u; span /= 2u) {
      workgroupBarrier();
      let other = item ^ span;
      if (other > item) {
        let low = values[item];
        let high = values[other];
        if ((low > high) == ((item & run) == 0u)) {
          values[item] = high;
          values[other] = low;
        }
      }
    }
  }
  workgroupBarrier();
  out[id.x] = values[item];
}

var<workgroup> tile: array<array<f32, 17>, 16>;

@compute @workgroup_size(16, 16)
fn transpose(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_id) at: vec3u) {
  tile[at.y][at.x] = input[(group.y * 16u + at.y) * n + group.x * 16u + at.x];
  workgroupBarrier();
  out[(group.x * 16u + at.y) * n + group.y * 16u + at.x] = tile[at.x][at.y];
}

@compute @workgroup_size(16, 16)
fn blur(@builtin(global_invocation_id) id: vec3u) {
  let side = i32(n);
  var sum = 0.0;
  for (var dy = -2; dy <= 2; dy++) {
    for (var dx = -2; dx <= 2; dx++) {
      sum += input[clamp(i32(id.y) + dy, 0, side - 1) * side + clamp(i32(id.x) + dx, 0, side - 1)];
    }
  }
  out[id.y * n + id.x] = sum / 25;
}

var<workgroup> counts: array<atomic<i32>, 256>;

@compute @workgroup_size(256)
fn histogram(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) item: u32) {
  for (var k = 0u; k < 64u; k++) { atomicAdd(&counts[u32(input[id.x * 64u + k] * 255)], 1); }
  workgroupBarrier();
  out[id.x] = f32(atomicLoad(&counts[item]));
}

@compute @workgroup_size(256)
fn gather(@builtin(global_invocation_id) id: vec3u) {
  out[id.x] = input[u32(input[id.x] * f32(n - 1u))];
}

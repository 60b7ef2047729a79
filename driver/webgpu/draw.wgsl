// Turns elements of the device's memory into pixels, as client/everyday/drawing.ts does in the page.

struct Picture {
  address: u32,
  // An index into `DRAWN_KINDS`.
  kind: u32,
  width: u32,
  height: u32,
  hasPalette: u32,
  hasRange: u32,
  range: vec2f,
  // The greatest key of a finite element, and the complement of the least, which `measure` finds.
  extremes: array<atomic<u32>, 2>,
  palette: array<u32, SHADES>,
}

const SHADES = 256;
const SIGN = 0x80000000u;
const INFINITY = 0x7f800000u;

@group(0) @binding(0) var<storage> memory: array<u32>;
@group(0) @binding(1) var<storage, read_write> picture: Picture;
@group(0) @binding(2) var pixels: texture_storage_2d<rgba8unorm, write>;

fn isFloat() -> bool { return picture.kind == 0u; }
fn isSigned() -> bool { return picture.kind % 2u == 1u; }
fn elementBytes() -> u32 { return 4u >> ((max(picture.kind, 1u) - 1u) / 2u); }

// An element's bits, with those of a narrow integer extended.
fn elementAt(index: u32) -> u32 {
  let at = picture.address + index * elementBytes();
  let word = memory[at >> 2u];
  let width = 8u * elementBytes();
  return select(extractBits(word, (at & 3u) * 8u, width), u32(extractBits(i32(word), (at & 3u) * 8u, width)), isSigned());
}

fn numberOf(element: u32) -> f32 {
  if (isFloat()) { return bitcast<f32>(element); }
  return select(f32(element), f32(i32(element)), isSigned());
}

// Keys are ordered like their elements.
fn keyOf(element: u32) -> u32 {
  if (isFloat()) { return select(element | SIGN, ~element, element >= SIGN); }
  return select(element, element ^ SIGN, isSigned());
}

fn floatOfKey(key: u32) -> f32 { return bitcast<f32>(select(~key, key ^ SIGN, key >= SIGN)); }

// Eighths keep the differences of the largest floats within what WGSL can divide by. The `xor` is with 0, and keeps
// the compiler from subtracting first.
fn eighth(x: f32) -> f32 { return bitcast<f32>(bitcast<u32>(x / 8) ^ (picture.hasPalette - 1u)); }

fn shadeBetween(value: f32, low: f32, high: f32) -> f32 {
  return (eighth(value) - eighth(low)) / select(eighth(high) - eighth(low), 0.125, high == low) * SHADES;
}

fn colourOf(element: u32) -> vec4f {
  if (isFloat() && (element & ~SIGN) > INFINITY) { return vec4f(); }
  let high = atomicLoad(&picture.extremes[0]);
  let low = ~atomicLoad(&picture.extremes[1]);
  var shade: f32;
  if (picture.hasRange != 0u) {
    shade = shadeBetween(numberOf(element), picture.range.x, picture.range.y);
  } else if (isFloat()) {
    shade = shadeBetween(numberOf(element), floatOfKey(low), floatOfKey(high));
  } else {
    shade = shadeBetween(f32(keyOf(element) - low), 0, f32(high - low));
  }
  return unpack4x8unorm(picture.palette[i32(clamp(shade, 0, SHADES - 1))]);
}

// Each item takes every 64th row of one column.
@compute @workgroup_size(64)
fn measure(@builtin(global_invocation_id) id: vec3u) {
  var extremes = vec2u();
  for (var y = id.y; y < picture.height && id.x < picture.width; y += 64u) {
    let element = elementAt(y * picture.width + id.x);
    if (!isFloat() || (element & INFINITY) != INFINITY) { extremes = max(extremes, vec2u(keyOf(element), ~keyOf(element))); }
  }
  for (var side = 0; side < 2; side++) {
    if (extremes[side] > atomicLoad(&picture.extremes[side])) { atomicMax(&picture.extremes[side], extremes[side]); }
  }
}

@compute @workgroup_size(64)
fn paint(@builtin(global_invocation_id) id: vec3u) {
  if (id.x >= picture.width) { return; }
  let index = id.y * picture.width + id.x;
  var colour: vec4f;
  if (picture.hasPalette != 0u) {
    colour = colourOf(elementAt(index));
  } else {
    for (var channel = 0u; channel < 4u; channel++) {
      let element = elementAt(4u * index + channel);
      let isNan = isFloat() && (element & ~SIGN) > INFINITY;
      colour[channel] = select(saturate(numberOf(element) / select(255.0, 1.0, isFloat())), 0, isNan);
    }
  }
  textureStore(pixels, id.xy, vec4f(colour.rgb * colour.a, colour.a));
}

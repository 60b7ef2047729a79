/** The built-in functions that do more than arithmetic. */
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { IMAGE_FORMATS } from "../../../driver/compiler/contract.ts";
import { decode, frontEnd, runClang } from "../../../driver/compiler/toolchain.ts";
import { ROOT } from "../../../tools/shell.ts";
import { build, buildResult, load } from "./compiler-rig.ts";

const count = (length: number) => Array.from({ length }, (_, at) => at);

test("every overload that clang declares for OpenCL C 1.2 is defined", async () => {
  const folder = join(ROOT, "node_modules/@yowasp/clang/gen");
  const header = (name) =>
    execFileSync("tar", ["-xOf", join(folder, "llvm-resources.tar"), `include/${name}`], { maxBuffer: 1e7 });
  const files = { "opencl-c-base.h": header("opencl-c-base.h"), input: header("opencl-c.h") };
  const llvm = await WebAssembly.compile(readFileSync(join(folder, "llvm.core.wasm")));
  const text = decode((await runClang(llvm, [...frontEnd("cpu"), "-E", "-P", "input"], files)).file("output"));
  const declarations = text.split(";").filter((declaration) => declaration.includes("overloadable"));
  const calls = declarations.map((declaration) => {
    const [, name, list] = /(\w+) *\(([^()]*)\)\s*$/.exec(declaration);
    const args = list.split(",").map((parameter) => {
      const image = /(read|write)_only\s+(image\w+_t)/.exec(parameter);
      if (image || parameter.includes("sampler_t")) return image ? `${image[1]}_${image[2]}` : "sampler";
      const type = /^.*\*|(unsigned )?\b(?!const\b)\w+/.exec(parameter.replaceAll("\n", " "))?.[0] ?? "void";
      return type === "void" ? "" : `(${type})0`;
    });
    return `${name}(${args});`;
  });
  expect(calls.length).toBeGreaterThan(9000);
  const images = ["1d", "1d_buffer", "1d_array", "2d", "2d_array", "3d"].flatMap((kind) =>
    ["read", "write"].map((access) => `${access}_only image${kind}_t ${access}_image${kind}_t`),
  );
  // The calls are linked, and then removed before they would cost much time.
  const source = `kernel void k(sampler_t sampler, ${images}) { int never = 0; if (never) {\n${calls.join("\n")} } }`;
  expect((await buildResult(source, "-w")).log).toBe("");
});

describe("halves", async () => {
  const device = await load(
    await build(`kernel void widen(global float* out, global const half* in) {
      vstore4(vload_half4(get_global_id(0), in), get_global_id(0), out);
    }
    kernel void narrow(global half* out, global const double* in) {
      const size_t i = get_global_id(0);
      vstore_half(in[i], 4 * i, out);
      vstore_half_rtz(in[i], 4 * i + 1, out);
      vstore_half_rtp(in[i], 4 * i + 2, out);
      vstore_half_rtn(in[i], 4 * i + 3, out);
    }
    kernel void triples(global half* data) {
      vstorea_half3(vload_half3(1, data), 2, data);
      vstore_half3_rte(vloada_half3(1, data), 0, data);
    }`),
  );
  const halfValue = (bits) => (bits < 1024 ? bits : 2 * (1024 + (bits & 1023)) * 2 ** ((bits >> 10) - 2)) * 2 ** -24;

  test("are all read exactly", () => {
    const out = new Float32Array(65536);
    device.run("widen", { global: [16384] }, out, Uint16Array.from(count(65536)));
    const positive = count(32768).map((bits) =>
      bits < 0x7c00 ? halfValue(bits) : bits === 0x7c00 ? Infinity : Number.NaN,
    );
    expect([...positive, ...positive.map((value) => -value)].findIndex((value, at) => !Object.is(value, out[at]))).toBe(
      -1,
    );
  });

  test("are rounded once, in each direction", () => {
    const cases = count(0x7c00).flatMap((low) => {
      const between = (part) => halfValue(low) + part * (halfValue(low + 1) - halfValue(low));
      return [
        [between(0), low, low, low, low],
        [between(0.5), low + (low & 1), low, low + 1, low],
        [between(0.5 + 2 ** -35), low + 1, low, low + 1, low],
        [-between(0.25), ...[low, low, low, low + 1].map((bits) => bits | 0x8000)],
      ];
    });
    cases.push([1e300, 0x7c00, 0x7bff, 0x7c00, 0x7bff], [5e-324, 0, 0, 1, 0], [Infinity, ...Array(4).fill(0x7c00)]);
    const out = new Uint16Array(4 * cases.length);
    device.run(
      "narrow",
      { global: [cases.length] },
      out,
      Float64Array.from(cases, ([value]) => value),
    );
    expect(
      cases.find(([, ...expected], at) => expected.some((bits, mode) => bits !== out[4 * at + mode])),
    ).toBeUndefined();
  });

  test("in threes take the room of four only when they are aligned", () => {
    const data = Uint16Array.from(count(12));
    device.run("triples", { global: [1] }, data);
    expect([...data]).toEqual([4, 5, 6, 3, 4, 5, 6, 7, 3, 4, 5, 11]);
  });
});

test("atomic functions work in global and in local memory", async () => {
  const steps = (prefix, type) => `{
    local ${type} own[8];
    if (get_local_id(0) < 8) own[get_local_id(0)] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    const ${type} l = get_local_id(0);
    ${prefix}_add(own, l); ${prefix}_dec(own + 1); ${prefix}_min(own + 2, 3 - l); ${prefix}_or(own + 3, l);
    ${prefix}_cmpxchg(own + 4, l, l + 1); ${prefix}_xor(own + 5, l * l); ${prefix}_max(own + 6, 3 - l);
    barrier(CLK_LOCAL_MEM_FENCE);
    if (l < 7) ${prefix}_add(out + l, own[l]);
    ${prefix}_min(out + 7, -l); ${prefix}_inc(out + 8); ${prefix}_xchg(out + 9, 5); ${prefix}_sub(out + 10, l);
  }`;
  const source = `kernel void narrow(global int* out) ${steps("atomic", "int")}
    kernel void wide(global long* out) ${steps("atom", "long")}`;
  const device = await load(await build(source));
  for (const [name, out] of Object.entries({ narrow: new Int32Array(11), wide: new BigInt64Array(11) })) {
    device.run(name, { global: [16], local: [8] }, out);
    expect(Array.from(out, Number)).toEqual([56, -16, -8, 14, 16, 32, 6, -7, 16, 5, -56]);
  }
});

test("neighbouring work-items lose no step of an atomic counter", async () => {
  const source = `kernel void k(global int* out) {
    local int counter;
    counter = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    out[1 + atomic_inc(&counter)] = atomic_add(out, 1);
  }`;
  const out = new Int32Array(17);
  (await load(await build(source))).run("k", { global: [16], local: [16] }, out);
  expect([...out]).toEqual([16, ...count(16)]);
});

describe("printf", async () => {
  const program = join(ROOT, "build/compiler/format-printed");
  const main = `#include <iostream>
    #include <iterator>
    #include "printed.cpp"
    int main() { std::cout << pagecl::driver::formatPrinted(std::string(std::istreambuf_iterator(std::cin), {})); }`;
  const flags = ["-std=c++20", "-D_GLIBCXX_ASSERTIONS", `-I${join(ROOT, "driver/compiler")}`];
  execFileSync("g++", [...flags, "-xc++", "-", "-o", program], { input: main });
  const format = (input) => execFileSync(program, { input, encoding: "utf8" });
  const device = await load(
    await build(String.raw`kernel void mixed(int one) {
      printf("%5d|%-4u|%#x|%hhd|%ld|%lu|%c|100%%\n", -one, 7, 255, 200, -(1L << 40), get_global_size(0), 'x');
      printf("%s|%.2s|%8.3f|%g|%E|%a|%f\n", one ? "yes" : "no", "cut", 3.14159f, 1e-5, 1.5, 1.0f, INFINITY);
      printf("%2.2v4hlf|%#v3hhx|%v2ld|%v2lg|%v2hu", (float4)(1, 2, 3, 4), (uchar3)(250, 1, 0), (long2)(-1, 2),
             (double2)(0.5, 2), (ushort2)(65535, 0));
      printf("\n");
    }
    kernel void many(global int* results) { results[get_global_id(0)] = printf("item %d\n", (int)get_global_id(0)); }`),
  );

  test("formats scalars, strings and vectors", () => {
    expect(format(device.run("mixed", { global: [1] }, 1).records).split("\n")).toEqual([
      "   -1|7   |0xff|-56|-1099511627776|1|x|100%",
      "yes|cu|   3.142|1e-05|1.500000E+00|0x1p+0|inf",
      "1.00,2.00,3.00,4.00|0xfa,0x1,0|-1,2|0.5,2|65535,0",
      "",
    ]);
  });

  test("drops whole calls once the buffer is full, and says so", () => {
    const results = new Int32Array(256);
    const { records, dropped } = device.run("many", { global: [256], local: [64] }, results);
    expect(dropped).toBeGreaterThan(0);
    expect(format(records)).toBe(
      count(256 - dropped)
        .map((item) => `item ${item}\n`)
        .join(""),
    );
    expect([...results]).toEqual(count(256).map((item) => (item < 256 - dropped ? 0 : -1)));
  });

  test("survives damaged records", () => {
    const { records } = device.run("mixed", { global: [1] }, 1);
    expect(format(records.map((byte, at) => (at > 40 && at % 7 === 0 ? 255 : byte)))).toContain("|");
    expect(format(Buffer.from("\xff\xff\xff\xff%n%v99d%s%99999d%", "latin1"))).toContain("%n");
  });
});

describe("images", async () => {
  const [R, RGBA, FLOAT] = [0x10b0, 0x10b5, 0x10de];
  const copy = (
    suffix,
    type,
  ) => `kernel void copy${suffix}(write_only image2d_t to, read_only image2d_t from, global ${type}* c) {
    write_image${suffix}(to, (int2)(1, 1), c[0]);
    c[0] = read_image${suffix}(from, (int2)(1, 1));
    c[1] = read_image${suffix}(from, border, (int2)(2, 1));
  }`;
  const sample = (
    kind,
    swizzle,
  ) => `kernel void sample${kind}(image${kind}_t image, sampler_t sampler, global float4* at) {
    at[0] = read_imagef(image, sampler, at[0].${swizzle});
  }`;
  const device = await load(
    await build(`constant sampler_t border = CLK_ADDRESS_CLAMP | CLK_FILTER_NEAREST;
    ${copy("f", "float4")} ${copy("i", "int4")} ${copy("ui", "uint4")}
    ${sample("1d", "x")} ${sample("1d_array", "xy")} ${sample("2d", "xy")} ${sample("2d_array", "xyzw")} ${sample("3d", "xyzw")}
    kernel void sizes(image3d_t a, write_only image2d_array_t b, global int4* out) {
      out[0] = get_image_dim(a);
      out[1] = (int4)(get_image_dim(b), get_image_array_size(b), get_image_channel_order(b) == CLK_R);
      write_imagef(b, (int4)(1, 0, 1, 9), 77);
    }`),
  );
  const imageOf = (pixels, { order, type }, bytes, [width, height, depth, layers]) =>
    device.put(
      Uint32Array.of(pixels, order, type, bytes, width, height, depth, layers, width * bytes, width * height * bytes),
    );

  const CHANNELS = { 0: "r", 1: "a", 2: "rg", 3: "ra", 5: "rgba", 6: "bgra", 7: "argb", 8: "r", 9: "r" };
  const UNITS = { 0: [Int8Array, 127], 1: [Int16Array, 32767], 2: [Uint8Array, 255], 3: [Uint16Array, 65535] };
  const INTEGERS = [Int8Array, Int16Array, Int32Array, Uint8Array, Uint16Array, Uint32Array];

  test("of every format keep a colour in the order of their channels, and have a border", () => {
    for (const format of IMAGE_FORMATS) {
      const [order, type] = [format.order - R, format.type - 0x10d0];
      const [Stored, unit] = UNITS[type] ?? [
        INTEGERS[type - 7] ?? (format.type === FLOAT ? Float32Array : Uint16Array),
        1,
      ];
      const suffix = type < 7 || type > 12 ? "f" : type < 10 ? "i" : "ui";
      const written = suffix === "f" ? [0.25, 0.125, 1, 0.75] : [1, 2, 3, 100];
      const names = [...CHANNELS[order]];
      const pixels = device.put(new Uint8Array(64));
      const image = imageOf(pixels, format, names.length * Stored.BYTES_PER_ELEMENT, [2, 2, 1, 1]);
      const colours = (suffix === "f" ? Float32Array : Int32Array).of(...written, 9, 9, 9, 9);
      device.run(`copy${suffix}`, { global: [1] }, image, image, colours);

      const kept = written.map((value) => (unit > 1 ? Math.round(value * unit) : value));
      const stored = new Stored(device.bytes.buffer, pixels, 4 * names.length).subarray(3 * names.length);
      const raw = type === 13 ? [0x3400, 0x3000, 0x3c00, 0x3a00] : kept;
      expect([...stored]).toEqual(names.map((name) => raw["rgba".indexOf(name)]));
      const sources = order === 8 ? "rrrr" : order === 9 ? "rrra" : "rgba";
      const colour = (values) =>
        [...sources].map((name) =>
          names.includes(name) ? Math.fround(values["rgba".indexOf(name)] / unit) : +(name === "a"),
        );
      expect([...colours], JSON.stringify(format)).toEqual([...colour(kept), ...colour([0, 0, 0, 0])]);
    }
  });

  const [NORMALIZED, EDGE, BORDER, REPEAT, MIRROR, NEAREST, LINEAR] = [1, 2, 4, 6, 8, 0x10, 0x20];
  const SHAPES = {
    "1d": [4, 1, 1, 1],
    "1d_array": [4, 1, 1, 3],
    "2d": [4, 2, 1, 1],
    "2d_array": [4, 2, 1, 2],
    "3d": [4, 2, 2, 1],
  };
  // Each pixel holds its number, counted from 1.
  const numbered = device.put(Float32Array.from(count(16), (at) => at + 1));

  test.each([
    ["1d", EDGE | NEAREST, [9], 4],
    ["1d", BORDER | LINEAR, [0.25], 0.75],
    ["1d", NORMALIZED | REPEAT | NEAREST, [-0.3], 3],
    ["1d", NORMALIZED | REPEAT | LINEAR, [2], 2.5],
    ["1d", NORMALIZED | MIRROR | NEAREST, [1.3], 3],
    ["1d", NORMALIZED | MIRROR | LINEAR, [-1], 4],
    ["1d_array", NORMALIZED | EDGE | LINEAR, [0.5, 1.5], 10.5],
    ["2d", EDGE | LINEAR, [1, 0.75], 2.5],
    ["2d", NORMALIZED | REPEAT | LINEAR, [0, 0], 4.5],
    ["2d", BORDER | NEAREST, [1, -0.1], 0],
    ["2d_array", BORDER | LINEAR, [1.5, 1.5, 7], 14],
    ["3d", EDGE | LINEAR, [1, 1, 1], 7.5],
    ["3d", NORMALIZED | BORDER | NEAREST, [0.9, 0.1, 0.6], 12],
  ])("of the kind %s, with the sampler %i, give at %j the value %d", (kind, sampler, place, expected) => {
    const at = Float32Array.from(count(4), (axis) => place[axis] ?? 99);
    device.run(
      `sample${kind}`,
      { global: [1] },
      imageOf(numbered, { order: R, type: FLOAT }, 4, SHAPES[kind]),
      sampler,
      at,
    );
    expect([...at]).toEqual([expected, 0, 0, 1]);
  });

  test("tell their sizes, and are written in the layer that is named", () => {
    const pixels = device.put(new Float32Array(16));
    const out = new Int32Array(8);
    const array = imageOf(pixels, { order: R, type: FLOAT }, 4, SHAPES["2d_array"]);
    device.run("sizes", { global: [1] }, imageOf(0, { order: RGBA, type: FLOAT }, 16, [5, 6, 7, 1]), array, out);
    expect([...out]).toEqual([5, 6, 7, 0, 4, 2, 2, 1]);
    expect(new Float32Array(device.bytes.buffer, pixels, 16).indexOf(77)).toBe(9);
  });
});

/** The parts of the everyday API that numerical programs need: structs, ranges, slices, float images and times. */
import { equal, matches, ok, sequence, throws } from "../check.ts";

let shared;
const open = ({ cl }) => {
  shared ??= cl.open();
  return shared;
};
const pixelsOf = (canvas) => canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data;

/** Wraps every object that is reached through it, as the deep kinds of reactive state do. */
function deepProxy(value) {
  const isPlain = typeof value === "object" && value !== null && !Object.isFrozen(value) && !ArrayBuffer.isView(value);
  return isPlain ? new Proxy(value, { get: (...given) => deepProxy(Reflect.get(...given)) }) : value;
}

export default {
  async "a struct is passed by its fields, laid out as the compiler has it"(rig) {
    const gpu = await open(rig);
    const source = await rig.kernelSource("structs");
    const program = await gpu.build(source);
    const out = gpu.buffer(Float64Array, 10);
    const box = {
      x: 1,
      y: -2,
      centre: [0, 0, 3.5],
      neighbours: [{}, {}, { tag: 4, weight: 0.1 }],
      cell: { mass: 2n ** 40n },
      bounds: [[], [{ high: 6 }]],
      number: 1,
      turn: Float32Array.of(0, 0, 0, 7),
    };
    program.kernels.report(1, out, box);
    const Box = await program.struct("Alias");
    equal(await out.read(), [Box.byteLength, 1, -2, 3.5, 4, 0.1, 2 ** 40, 6, 0x3f800000, 7]);
    equal(
      Box.fields.map(({ name, offset }) => `${name} ${offset}`),
      [
        "x 0",
        "y 16",
        "centre 32",
        "neighbours 48",
        "cell 96",
        "bounds 108",
        "bits 140",
        "number 140",
        "turn 144",
        "mode 160",
        "gain 164",
      ],
    );
    equal(Box.unpack(Box.pack(box))[0].cell, { flag: 0, mass: 2n ** 40n });
    const pass = (value) => () => program.kernels.report(1, out, value);
    await throws("CL_INVALID_VALUE", /Alias has no field absent; it has x, y, centre/, pass({ absent: 1 }));
    await throws(
      "CL_INVALID_VALUE",
      /Alias.neighbours\[0].tag takes a number that fits in char, not 200/,
      pass({ neighbours: [{ tag: 200 }] }),
    );
    await throws("CL_INVALID_VALUE", /Alias.centre takes an array of up to 3/, pass({ centre: [1, 2, 3, 4] }));
    await throws("CL_INVALID_VALUE", /real is no struct/, () => program.struct("real"));

    const narrow = await gpu.build('#include "structs.h"', {
      headers: { "structs.h": source },
      defines: { NARROW: true },
    });
    narrow.kernels.report(1, out, { cell: { mass: -5 } });
    equal((await out.read())[6], -5);
  },

  async "a buffer of structs is written, sliced, copied and read by records"(rig) {
    const gpu = await open(rig);
    const program = await gpu.build(await rig.kernelSource("structs"));
    const Neighbour = await program.struct("Neighbour");
    const all = gpu.buffer(Neighbour, [{ tag: 1, weight: 0.25 }, {}, {}]);
    await all.write([{ weight: 3 }], { offset: 1 });
    all.slice(0, 1).copyTo(all.slice(2));
    program.kernels.grow(2, all, null);
    equal(await all.read(), [
      { tag: 2, weight: 0.5 },
      { tag: 1, weight: 6 },
      { tag: 1, weight: 0.25 },
    ]);
    await throws("CL_INVALID_ARG_VALUE", /points at float, and the buffer holds Neighbour/, () =>
      program.kernels.grow(1, all, all),
    );
  },

  async "copies, fills and slices keep to their ranges"(rig) {
    const gpu = await open(rig);
    const [a, b] = [gpu.buffer(Int32Array.of(1, 2, 3)), gpu.buffer(Int32Array, 8)];
    a.copyTo(b, { offset: 4 });
    a.copyTo(b, { sourceOffset: 1, length: 1 });
    b.fill(9, { offset: 1, length: 2 });
    b.slice(3).slice(-1).fill(8);
    await b.slice(2, 4).write([7], { offset: 1 });
    equal(await b.read(), [2, 9, 9, 7, 1, 2, 3, 8]);
    equal(await b.slice(5, -1).read(), [2, 3]);
    await throws("CL_INVALID_VALUE", /3 elements at offset 6 do not fit in a buffer of 8/, () =>
      a.copyTo(b, { offset: 6 }),
    );
    await throws("CL_INVALID_VALUE", /do not fit in a buffer of 2/, () => b.slice(0, 2).write([1, 2, 3]));
    await throws("CL_INVALID_VALUE", /not { at }/, () => a.copyTo(b, { at: 1 }));
    await throws("CL_INVALID_VALUE", /length of its array, 1, not 5/, () => gpu.buffer(Int32Array.of(1), 5));

    const { kernels } = await gpu.build(await rig.kernelSource("basics"));
    const x = gpu.buffer(new Float32Array(1027).fill(1));
    kernels.scale(2, x.slice(1024, 1026), 5);
    equal(await x.slice(1023).read(), [1, 5, 5, 1]);
    await throws(
      "CL_MISALIGNED_SUB_BUFFER_OFFSET",
      /multiple of \d+ bytes on this device, and this one starts at 4/,
      () => kernels.scale(1, x.slice(1), 5),
    );
  },

  async "a value that its type cannot hold is an error that names it, and nothing is written"(rig) {
    const gpu = await open(rig);
    const ints = gpu.buffer(Int32Array.of(7, 8));
    const bytes = gpu.image(Uint8Array, { width: 1, height: 1 });
    for (const [pattern, write] of [
      [
        /values\[1] is 30000000000, and Int32Array takes an integer from -2147483648 to/,
        () => ints.write(Float64Array.of(1, 3e10)),
      ],
      [/values\[0] is 1.5/, () => ints.write([1.5])],
      [/values\[0] is NaN/, () => ints.fill(Number.NaN)],
      [/values\[0] is -1/, () => gpu.buffer(BigUint64Array, 1).write([-1n])],
      [/values\[0] is 256/, () => bytes.write([256])],
      [/values\[2] is 1e\+39.*range of float/, () => gpu.buffer(Float32Array, 3).write([0.1, Number.NaN, 1e39])],
    ]) {
      await throws("CL_INVALID_VALUE", pattern, write);
    }
    equal(await ints.read(), [7, 8]);
    await throws("CL_INVALID_BUILD_OPTIONS", /defines.F takes/, () =>
      gpu.build("", { defines: { F: { float: 1e39 } } }),
    );
    const wide = gpu.buffer(BigUint64Array, 2);
    await wide.write([2 ** 60, 1n]);
    equal(await wide.read(), [2n ** 60n, 1n]);
    const status = rig.api.clEnqueueWriteInt32Array(gpu.queue, ints.handle, 0, 1, [2 ** 31]);
    await rig.returns("CL_INVALID_VALUE", /values\[0] is 2147483648/, status);
  },

  async "a macro can be a float or a double, options can be a list, and a header can lie in a folder above"(rig) {
    const gpu = await open(rig);
    const source = `#include "../common/a.h"
      #include NAMED
      kernel void k(global double* out) {
        const double values[] = {F / 2, sizeof F, D / 2, sizeof D, 1 / ZERO, BIG - (1ul << 60), A + B, NEAR + FAR + OWN + LAST};
        for (int i = 0; i < 8; i++) out[i] = values[i];
      }`;
    const headers = {
      "../common/a.h": '#include "b.h"\n#  include "../../far.h"',
      "../common/b.h": "#define NEAR 10",
      "../../far.h": "#define FAR 200",
      "b.h": "#define OWN 3000\n#include <lib/last.h>",
      "lib/last.h": "#define LAST 40000",
    };
    const defines = { F: { float: 1 }, D: { double: -3 }, ZERO: { float: -0 }, BIG: 2 ** 60, NAMED: '"b.h"' };
    const { kernels } = await gpu.build(source, { headers, defines, options: ["-DA=1", "-DB=2"] });
    const out = gpu.buffer(Float64Array, 8);
    kernels.k(1, out);
    equal(await out.read(), [0.5, 4, -1.5, 8, -Infinity, 0, 3, 43210]);
    const { diagnostics } = await throws("CL_BUILD_PROGRAM_FAILURE", /\.\.\/a.h, line 2/, () =>
      gpu.build('#include "../a.h"', { headers: { "../a.h": "\nint f() { return y; }" } }),
    );
    equal(diagnostics.find(({ severity }) => severity === "error").sourceLine, "int f() { return y; }");
  },

  async "images of floats and of one channel keep their values, and are drawn"(rig) {
    const gpu = await open(rig);
    const { kernels } = await gpu.build(`kernel void spread(read_only image2d_t in, write_only image2d_t out) {
      const int2 at = (int2)(get_global_id(0), 0);
      write_imagef(out, at, (float4)(read_imagef(in, at).x, 0, 0.2f, 1));
    }`);
    const heights = gpu.image(Float32Array.of(1e6, -0.5), { width: 2, height: 1 });
    const colours = gpu.image(Float32Array, { width: 2, height: 1, channels: 4 });
    kernels.spread(2, heights, colours);
    equal(await colours.read(), Float32Array.of(1e6, 0, 0.2, 1, -0.5, 0, 0.2, 1));
    const canvas = new OffscreenCanvas(1, 1);
    await colours.draw(canvas);
    equal(pixelsOf(canvas), [255, 0, 51, 255, 0, 0, 51, 255]);
    await heights.write([0, 5]);
    await heights.draw(canvas, { colormap: "gray" });
    equal(pixelsOf(canvas), [0, 0, 0, 255, 255, 255, 255, 255]);
    kernels.spread(2, gpu.image(Uint8Array.of(255, 0), { width: 2, height: 1 }), colours);
    equal((await colours.read())[0], 1);
    await throws("CL_INVALID_IMAGE_SIZE", /takes a Float32Array of 2 elements/, () => heights.write([1]));
  },

  async "a buffer is drawn through a colour map, with NaN left clear"(rig) {
    const gpu = await open(rig);
    const field = gpu.buffer(Float64Array.of(-1, 3, Number.NaN, 1));
    const canvas = new OffscreenCanvas(1, 1);
    await field.draw(canvas, { width: 2 });
    equal(
      [canvas.width, canvas.height, ...pixelsOf(canvas).slice(0, 12)],
      [2, 2, 68, 1, 84, 255, 253, 231, 37, 255, 0, 0, 0, 0],
    );
    await field.draw(canvas, { width: 4, colormap: ["#000000", "#ff0000"], range: [0, 2] });
    equal(
      pixelsOf(canvas).filter((_, index) => index % 4 === 0),
      [0, 255, 0, 128],
    );
    await throws("CL_INVALID_VALUE", /4 elements do not make rows of width 3/, () => field.draw(canvas, { width: 3 }));
    await throws("CL_INVALID_VALUE", /colormap must be viridis/, () =>
      field.draw(canvas, { width: 2, colormap: "jet" }),
    );
  },

  async "a profile gives each kernel its launches and its share of the time"(rig) {
    const gpu = await open(rig);
    const { kernels } = await gpu.build(
      "kernel void a(global int* x) { x[0]++; } kernel void b(global int* x) { x[0] *= 2; }",
    );
    const x = gpu.buffer(Int32Array, 1);
    kernels.b(1, x);
    const profile = await gpu.profile(() => {
      for (const _ of sequence(3)) kernels.a(1, x);
      kernels.b(1, x);
      return x.read();
    });
    const { a, b } = profile.kernels;
    equal([profile.result, a.launches, b.launches], [[6], 3, 1]);
    ok(a.time > 0 && Math.abs(a.time + b.time - profile.kernel) < 1e-3, "the kernels' times add up to the total");
  },

  async "a host array is shared where the page is isolated, and goes there and back"(rig) {
    const gpu = await open(rig);
    const [sent, received] = [gpu.hostArray(Int32Array, 2 ** 18).fill(7), gpu.hostArray(Int32Array, 2 ** 18)];
    equal(sent.buffer.constructor.name, crossOriginIsolated ? "SharedArrayBuffer" : "ArrayBuffer");
    await gpu.buffer(sent).read(received);
    ok(
      received.every((value) => value === 7),
      "every element has arrived",
    );
  },

  async "a gpu and its objects work behind a Proxy"(rig) {
    const gpu = deepProxy(await rig.cl.open());
    const { kernels } = deepProxy(await gpu.build(await rig.kernelSource("basics")));
    const [x, y] = deepProxy([gpu.buffer(Float32Array.of(1, 2)), gpu.buffer(Float32Array, 2)]);
    await gpu.time(() => kernels.scale(1, deepProxy(x.slice(0, 1)), 3));
    x.copyTo(y);
    equal(await y.read(), [3, 2]);
    matches(String(await deepProxy(gpu.image(1, 1)).read()), /ImageData/);
    gpu.dispose();
  },
};

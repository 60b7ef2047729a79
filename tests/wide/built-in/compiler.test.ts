/** What the compiler says of programs, and how their kernels run and fail. */
import { describe, expect, test } from "vitest";
import { scratchBytes } from "../../../driver/compiler/instance.ts";
import { build, buildResult, bytesOf, compiler, load, manifest } from "./compiler-rig.ts";

const count = (length: number) => Array.from({ length }, (_, at) => at);
const unit = (source: string, headers = []) => ({ source, flags: "", headers });

test("the compiler's files fit their limits", () => {
  const sizes = manifest.files.map((file) => file.bytes);
  expect(Math.max(...sizes)).toBeLessThan(25e6);
  expect(sizes.reduce((sum, size) => sum + size)).toBeLessThan(26e6);
});

describe("a build", () => {
  test("describes each kernel and its parameters", async () => {
    const { kernels } = await build(`typedef struct { char c; float4 v; } Pair;
      typedef sampler_t Sampler;
      kernel __attribute__((reqd_work_group_size(4, 2, 1), vec_type_hint(uint4)))
      void größe(char c, global const float* restrict a, Pair pair, local volatile int* l, double3 d, constant int* k,
                 write_only image3d_t image, Sampler sampler, global char (*probe)[sizeof(Pair)]) {
        local int tile[5];
        tile[get_local_id(0)] = a[0];
        barrier(CLK_LOCAL_MEM_FENCE);
        printf("%d", tile[c]);
      }
      kernel void nothing() {}`);
    expect(kernels).toMatchObject([
      {
        name: "größe",
        argumentBytes: 112,
        attributes: "reqd_work_group_size(4,2,1) vec_type_hint(uint4)",
        requiredSize: [4, 2, 1],
        localBytes: 20,
        prints: true,
      },
      { name: "nothing", parameters: [], argumentBytes: 0, requiredSize: [0, 0, 0], frameBytes: 0, prints: false },
    ]);
    expect(kernels[0].parameters.map((parameter) => Object.values(parameter))).toEqual([
      ["value", 0, 1, "c", "char", 0x119e, 0x11a3, 0],
      ["buffer", 4, 4, "a", "float*", 0x119b, 0x11a3, 3],
      ["value", 16, 32, "pair", "Pair", 0x119e, 0x11a3, 0],
      ["local", 48, 4, "l", "int*", 0x119c, 0x11a3, 4],
      ["value", 64, 32, "d", "double3", 0x119e, 0x11a3, 0],
      ["buffer", 96, 4, "k", "int*", 0x119d, 0x11a3, 1],
      ["image", 100, 4, "image", "image3d_t", 0x119b, 0x11a1, 0],
      ["sampler", 104, 4, "sampler", "Sampler", 0x119e, 0x11a3, 0],
      ["buffer", 108, 4, "probe", "__global char[32]*", 0x119b, 0x11a3, 0],
    ]);
  });

  test("gives the same bytes each time, and keeps clang's warnings", async () => {
    const source = "#warning mind this\nkernel void k(global float* a) { a[0] = sin(a[1]); }";
    const first = await buildResult(source);
    expect(first.log).toContain("source:1:2: warning: mind this");
    expect(await buildResult(source)).toEqual(first);
    expect(await buildResult(source, "-Werror ")).toMatchObject({ ok: false });
  });

  test.each([
    ["kernel void k() { nonsense; }", "source:1:19: error: use of undeclared identifier 'nonsense'"],
    ["int absent(int); kernel void k(global int* a) { a[0] = absent(1); }", "'absent' is used but not defined"],
    [
      "int odd(int); int even(int n) { return !n || odd(n - 1); } int odd(int n) { return n && even(n - 1); }" +
        "kernel void k(global int* a) { a[0] = even(a[0]); }",
      "'even' calls itself",
    ],
    [`kernel void k(global int* a) { a[0] = ${"-(".repeat(250)}1${")".repeat(249)}; }`, "error"],
  ])("says what is wrong with program %#", async (source, message) => {
    expect(await buildResult(source)).toEqual({ ok: false, log: expect.stringContaining(message) });
  });

  test("links units, whose private names stay apart", async () => {
    const header = { name: "sub/shared.h", text: "extern constant int table[2]; int exchange(local int*, int);" };
    const units = [
      unit(
        `#include "sub/shared.h"
        struct S { char a; int b; }; static int own(int x) { struct S s = {1, x}; return s.a + s.b; }
        kernel void k(global int* a, local int* l) { a[get_global_id(0)] = exchange(l, own(table[get_global_id(0)])); }`,
        [header],
      ),
      unit(`struct S { long b; }; static int own(int x) { struct S s = {x}; return 100 * s.b; }
        constant int table[2] = {3, 4};
        int exchange(local int* l, int x) {
          l[get_local_id(0)] = own(x);
          barrier(CLK_LOCAL_MEM_FENCE);
          return l[1 - get_local_id(0)];
        }`),
    ];
    const { executable, log } = await compiler.build({ target: "cpu", units, stage: "executable" });
    expect(log).toBe("");
    const out = new Int32Array(2);
    (await load(executable)).run("k", { global: [2], local: [2] }, out, 8);
    expect([...out]).toEqual([500, 400]);

    expect(await compiler.build({ target: "cpu", units: [units[0]], stage: "compile" })).toEqual({ ok: true, log: "" });
    const twice = await compiler.build({ target: "cpu", units: [units[1], units[1]], stage: "executable" });
    expect(twice.log).toContain("'exchange' is defined more than once");
  });

  test.each(["1.1", "2.0", "3.0"])("takes OpenCL C %s", async (version) => {
    const source = `kernel void k(global float* a) { a[0] = __OPENCL_C_VERSION__ + fract(2.5f, a + 1) + vload2(0, a).y; }`;
    const out = new Float32Array(2);
    (await load(await build(source, `-cl-std=CL${version} -cl-denorms-are-zero -g `))).run("k", { global: [1] }, out);
    expect([...out]).toEqual([(100 * Number(version.replace(".", ""))) / 10 + 2.5, 2]);
  });
});

const program = await build(
  `
  kernel void ids(global uint* out, uint axis) {
    const size_t at = get_global_linear();
    const uint all[] = {get_global_id(axis), get_local_id(axis), get_group_id(axis), get_global_size(axis),
                        get_local_size(axis), get_num_groups(axis), get_global_offset(axis), get_work_dim()};
    vstore8(vload8(0, all), at, out);
  }
  typedef struct { char c; short list[3]; double d; } Mixed;
  constant char* constant words[] = {"one", "two"};
  float sinf(float x) { return x + 1; }
  kernel void values(global double* out, char c, Mixed mixed, ulong big, float3 v) {
    const int i = get_global_id(0);
    mixed.list[i] += 10;
    out[i] = c + mixed.c + mixed.list[0] + mixed.list[1] + mixed.d + (big >> 40) + sinf(v.z) + words[i][1];
  }
  kernel void divide(global int* a, global const int* b) {
    const int i = get_global_id(0);
    const int unspecified = a[i] % b[i] + (uint)a[i] / b[i] + (int)((long2)a[i] / (long2)b[i]).x;
    a[i] = b[i] == 0 ? unspecified & b[1] : a[i] / b[i];
  }
  kernel void arrays(global int* restrict out, local int* restrict given) {
    local int tile[2][8];
    local int* rows[] = {tile[1], &tile[0][0]};
    const int l = get_local_id(0);
    int own[4] = {l, 2 * l, 3 * l, 4 * l};
    float4 carried = l;
    for (int turn = 0; turn < out[8]; turn++) {
      rows[turn & 1][l] = given[l] = own[(l + turn) & 3];
      barrier(CLK_LOCAL_MEM_FENCE);
      own[turn] += rows[turn & 1][7 - l] + given[(l + 1) & 7];
      carried = carried.yzwx + own[turn];
      barrier(CLK_LOCAL_MEM_FENCE);
    }
    out[l] = carried.x + (&tile[1][2] - rows[1]);
  }
  kernel void copies(global int* data) {
    local int tile[8];
    event_t event = async_work_group_strided_copy(tile, data, 8, 2, 0);
    wait_group_events(1, &event);
    tile[7 - get_local_id(0)] *= 10;
    barrier(CLK_LOCAL_MEM_FENCE);
    event = async_work_group_copy(data, tile, 8, 0);
    wait_group_events(1, &event);
  }
  kernel void escapes(global int* steps, uint n) {
    const uint i = get_global_id(0);
    if (i >= n) return;
    int taken = 0;
    for (uint x = i / 3 + 1; x != 1; taken++) x = x & 1 ? 3 * x + 1 : x / 2;
    switch (i / 6) { case 0: taken += 1000; break; case 1: taken += steps[i]; break; case 4: taken *= 7; }
    steps[i] += taken;
  }
  kernel void stray(global int* a, int index) { a[index] = 1; }
  kernel void returnsEarly(global int* a, uint n) {
    if (get_global_id(0) >= n) return;
    barrier(CLK_GLOBAL_MEM_FENCE);
    a[0] = 1;
  }
  kernel void loopsUnevenly(global int* a) {
    for (int turn = 0; turn <= a[get_global_id(0)]; turn++) barrier(CLK_GLOBAL_MEM_FENCE);
  }
  kernel void large(global int* a) {
    int own[1 << 20];
    for (int at = 0; at < 1 << 20; at++) own[at] = at;
    a[0] = own[a[0]];
  }
  kernel void huge(global int* a) { int own[1 << 25]; own[a[0]] = 1; a[0] = own[a[1]]; }
  kernel void nothing(global int* a) {}`.replace(
    "get_global_linear()",
    "((get_global_id(2) - 30) * 4 + get_global_id(1) - 20) * 10 + get_global_id(0) - 10",
  ),
);

describe.each([{ shared: true }, { shared: false }])("on a memory with %o", async (options) => {
  const device = await load(program, options);

  test.each([0, 1, 2, 3])("work-items know their places along axis %i, however the groups are dealt out", (axis) => {
    const [global, local, offset] = [
      [10, 4, 6, 1],
      [5, 2, 2, 1],
      [10, 20, 30, 0],
    ];
    const out = new Uint32Array(240 * 8);
    const launch = device.prepare("ids", { global: global.slice(0, 3), local, offset }, [out, axis]);
    launch.run(7, 5);
    launch.run(0, 7);
    launch.finish();
    const expected = count(240).flatMap((at) => {
      const id = [at % 10, Math.floor(at / 10) % 4, Math.floor(at / 40), 0][axis];
      const [all, size, first] = [global[axis], local[axis], offset[axis]];
      return [first + id, id % size, Math.floor(id / size), all, size, all / size, first, 3];
    });
    expect([...out]).toEqual(expected);
  });

  test("each work-item has its own copy of the arguments, and constants can point to constants", () => {
    const mixed = new DataView(new ArrayBuffer(16));
    bytesOf(mixed).set([2, 0, 3, 0, 4, 0]);
    mixed.setFloat64(8, 0.5, true);
    const out = new Float64Array(2);
    const values = [Int8Array.of(-1), mixed, BigUint64Array.of(5n << 40n), Float32Array.of(0, 0, 6, 0)];
    device.run("values", { global: [2], local: [2] }, out, ...values);
    expect([...out]).toEqual([30.5 + "n".charCodeAt(0), 30.5 + "w".charCodeAt(0)]);
  });
});

describe("a kernel", async () => {
  const device = await load(program);

  test("may divide by 0, and the lowest integer by -1", () => {
    const a = Int32Array.of(7, 7, -(2 ** 31), 7, -7);
    device.run("divide", { global: [5], local: [5] }, a, Int32Array.of(0, 0, -1, -1, 2));
    expect([...a]).toEqual([0, 0, -(2 ** 31), -7, -3]);
  });

  test("keeps its private arrays and vectors across barriers", () => {
    const own = count(8).map((l) => [l, 2 * l, 3 * l, 4 * l]);
    const sums = count(8);
    for (const turn of count(3)) {
      const shared = own.map((values, l) => values[(l + turn) & 3]);
      for (const l of count(8)) {
        own[l][turn] += shared[7 - l] + shared[(l + 1) & 7];
        sums[l] += own[l][turn];
      }
    }
    const out = Int32Array.of(...count(8), 3);
    device.run("arrays", { global: [8], local: [8] }, out, 32);
    expect([...out]).toEqual([...sums.map((sum) => sum + 10), 3]);
  });

  test("copies for its whole group", () => {
    const data = Int32Array.from(count(16));
    device.run("copies", { global: [8], local: [8] }, data);
    expect([...data.subarray(0, 9)]).toEqual([0, 20, 40, 60, 80, 100, 120, 140, 8]);
  });

  test("runs each work-item once, whether or not its neighbours take the same way", () => {
    const [together, alone] = [new Int32Array(66).fill(5), new Int32Array(66).fill(5)];
    device.run("escapes", { global: [66], local: [33] }, together, 62);
    device.run("escapes", { global: [66], local: [1] }, alone, 62);
    expect(together).toEqual(alone);
    expect([0, 6, 24, 61, 62].map((at) => alone[at])).toEqual([1005, 17, 138, 12, 5]);
  });

  test("has as much private memory as it needs, up to a limit", () => {
    const a = Int32Array.of(777);
    device.run("large", { global: [1] }, a);
    expect(a[0]).toBe(777);
    const huge = program.kernels.find((kernel) => kernel.name === "huge");
    expect(() => scratchBytes(huge, 1, [])).toThrow(expect.objectContaining({ kind: "private-memory" }));
  });

  test.each([
    ["access", /far outside/, "stray", [new Int32Array(1), 2 ** 28]],
    ["access", /far outside/, "stray", [new Int32Array(1), -(2 ** 28)]],
    ["access", /null pointer/, "stray", [0, 3]],
    ["barrier", /not all work-items/, "returnsEarly", [new Int32Array(1), 6]],
    ["barrier", /not all work-items/, "returnsEarly", [new Int32Array(1), 4]],
    ["barrier", /not all work-items/, "loopsUnevenly", [Int32Array.of(1, 1, 1, 1, 1, 2, 1, 1)]],
  ])("ends with the fault %s (%s in %s), and the next runs well", (kind, message, name, args) => {
    const range = { global: [8], local: [8] };
    const fault = expect.objectContaining({ name: "KernelFault", kind, message: expect.stringMatching(message) });
    expect(() => device.run(name, range, ...args)).toThrow(fault);
    const a = new Int32Array(1);
    device.run("nothing", range, a);
    device.run("returnsEarly", range, a, 8);
    expect(a[0]).toBe(1);
  });
});

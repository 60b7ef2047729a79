/** Errors, and the page's own OpenCL C. */
import { expect, test } from "vitest";
import { useArrays } from "./rig.ts";

const rig = useArrays();

test.each([
  ["np.zeros([2, 3]).add(np.zeros([4]))", "RangeError: add: shapes [2, 3] and [4] cannot be broadcast together"],
  ["np.zeros([2, 3]).matmul(np.zeros([4, 5]))", "shapes [2, 3] and [4, 5] do not fit: 3 columns against 4 rows"],
  ["np.zeros([2, 3]).reshape(4, -1)", "shape [2, 3] cannot be reshaped to [4, -1]"],
  ["np.array(new Int8Array(5), [2, 3])", "shape [5] cannot be reshaped to [2, 3]"],
  ["np.zeros([2, 3]).assign(np.zeros([3, 3]))", "shape [3, 3] cannot be broadcast to [2, 3]"],
  ["np.concatenate([np.zeros([2, 3]), np.zeros([2, 4])])", "shapes [2, 3] and [2, 4] cannot be joined along axis 0"],
  ["np.linalg.solve(np.zeros([2, 3]), np.zeros(2))", "solve of [2, 3] and [2]: the first must be square"],
  ["np.zeros([2, 3]).sum({ axis: 2 })", "axis 2 is out of bounds for shape [2, 3]"],
  ["np.zeros([2, 3]).sum(0)", "sum takes the options { axis, keepdims, dtype }, not 0"],
  ["np.zeros([2, 3]).mean({ axes: 0 })", "not { axes }"],
  ["np.zeros([0, 3]).max({ axis: 0 })", "max: shape [0, 3] has no elements"],
  ["np.zeros(3).slice(3)", "index 3 is out of bounds for axis 0 of shape [3]"],
  ["np.zeros(3).slice([0, 1])", "an index is a number, a slice"],
  ["np.zeros(3).take([0, 3])", "index 3 is out of bounds for an axis of length 3"],
  ["np.zeros(3).take(np.zeros(3).less(1))", "for a mask, use extract"],
  ["np.zeros(3, { dtype: 'uint8' }).add(300)", "300 does not fit in uint8"],
  ["np.array([1.5], { dtype: 'int32' })", "1.5 does not fit in int32"],
  ["np.array([[1, 2], [3]])", "one has shape [2], and another [1]"],
  ["np.array(['1'])", 'holds numbers or booleans, not "1"'],
  ["np.zeros(3, { dtype: 'float' })", "dtype must be one of bool, int8"],
  ["np.bitwiseAnd(np.zeros(3), 1)", "TypeError: bitwiseAnd is not defined for float64"],
  ["np.zeros(3, { dtype: 'complex64' }).astype('float32')", "take real(), imag() or abs() first"],
  ["np.zeros(3).add(new Float32Array(3))", "expected an array from np.array(), not a Float32Array"],
  ["np.zeros(3).add(arrays(gpu).zeros(3))", "belongs to another arrays()"],
  ["np.add(np.zeros(3), 1, np.zeros(3))", "add takes two operands, not 3"],
  ["np.zeros(3) + 1", "operators do not work on arrays"],
  ["np.zeros([1e5, 1e5])", "an array can have 2000000000 elements"],
  ["np.broadcastTo(np.zeros(1), 3).assign(1)", "cannot be changed"],
  ["((x) => x.assign(x.mul(0.5)))(np.arange(0, 4, 1))", "float64 values cannot be stored in an array of int64"],
  ["np.addAt(np.arange(4), [0], np.ones(1))", "convert one of the two with astype()"],
  ["np.array(Float64Array.of(1, 2, 3, 4), { dtype: 'complex128' })", "give the whole shape of the complex128 array"],
  ["np.zeros(3)[0] = 99", "an array has no [0]; use slice(0)"],
  ["arrays(cl.open())", "not a Promise; await it first"],
  [
    "arrays({ inTurn: () => {}, device: { ...gpu.device, fp64: false } }).zeros(3)",
    'has no doubles; use { dtype: "float32" }',
  ],
  ["((a) => (a.dispose(), a.sum()))(np.zeros(3))", "has been disposed of"],
  ["np.elementwise({ arguments: 'real *x', operation: '' })", '"real *x" in arguments must be'],
  [
    "np.elementwise({ arguments: 'float *x', operation: '' })(np.zeros(3))",
    "x takes an array of float32, not of float64",
  ],
  [
    "np.elementwise({ arguments: 'double *x, double *y', operation: 'x[i] = y[i]' })(np.zeros(3), np.zeros(2))",
    "y has shape [2], and i runs over shape [3]",
  ],
])("%s is an error at the call", async (code, message) => {
  expect(await rig.page.evaluate(`failure(() => { ${code}; })`)).toContain(message);
});

test.each([
  ["np.zeros(3).take(np.array([0n, 2n ** 32n])).sum()", "index 4294967296 is out of bounds"],
  ["np.linalg.solve(np.array([[1, 2], [2, 4]]), np.ones(2))", "the matrix is singular"],
  ["np.arange(3).pow(np.array([1n, -1n, 0n]))", "cannot be raised to the power -1"],
  ["np.histogram(np.array([1, NaN]))[0]", "give a finite { range }"],
  ["np.zeros(2e9, { dtype: 'complex128' }).reshape(-1, 1).cumsum({ axis: 1 }).slice(0)", "takes in one buffer"],
  [
    "np.reduction({ arguments: 'double *x', dtype: 'float64', map: 'y[i]', combine: 'a + b', neutral: '0' })(np.ones(2))",
    "map, line 1, column 1: use of undeclared identifier 'y'",
  ],
])("%s is an error at each read, and spoils no other array", async (code, message) => {
  const found = await rig.page.evaluate(`(async () => {
    let bad = ${code};
    for (let i = 0; i < 70; i++) bad = bad.copy();
    const good = await list(np.array([1, 2]));
    return [good, await failure(() => bad.read()), await failure(() => bad.read())];
  })()`);
  expect(found).toEqual([[1, 2], expect.stringContaining(message), expect.stringContaining(message)]);
});

test("snippets make element-wise kernels, reductions and scans", async () => {
  const found = await rig.page.evaluate(async () => {
    const axpy = np.elementwise({
      arguments: "double a, const double *x, double *y",
      operation: "y[i] += a * x[n - 1 - i]",
    });
    const farthest = np.reduction({
      arguments: "const double *x, double centre",
      dtype: "float64",
      preamble: "double away(double a, double b) { return fabs(a - b); }",
      map: "away(x[i], centre)",
      combine: "fmax(a, b)",
      neutral: "0",
    });
    const record = np.scan({
      arguments: "double *x",
      dtype: "int32",
      map: "x[i]",
      combine: "max(a, b)",
      neutral: "INT_MIN",
    });
    const [x, y] = [np.array([1, 5, 2, 7]), np.array([10, 20, 30, 40])];
    axpy(2, x, y);
    return Promise.all([y, farthest(x, 6), farthest(x.reshape(2, 2), 0, { axis: 0 }), record(x)].map(list));
  });
  expect(found).toEqual([[24, 24, 40, 42], [5], [2, 7], [1, 5, 5, 7]]);
});

test("a kernel of the page's takes any array, and what it writes reaches the array that a view belongs to", async () => {
  const found = await rig.page.evaluate(async () => {
    const { kernels } = await gpu.build(`kernel void scale(global float* out, global const float* in, float by) {
      out[get_global_id(0)] = in[get_global_id(0)] * by;
    }`);
    const a = np.array(Float32Array.of(1, 2, 3, 4, 5, 6), [3, 2]);
    const before = a.copy();
    np.launch(kernels.scale, 3, a.slice(":", 0), a.slice("::-1", 1), 10);
    const same = np.array(Float32Array.of(1));
    const { allocations } = np.statistics();
    for (let i = 0; i < 100; i++) np.launch(kernels.scale, 1, same, same, i % 2 ? 1 : 2);
    const values = await Promise.all([a, before, same].map(list));
    const buffers = np.statistics().allocations - allocations;
    const wrongType = await failure(() => np.launch(kernels.scale, 1, same, np.zeros(1), 1));
    const refused = await failure(async () => {
      np.launch(kernels.scale, { global: 3, local: 2 }, a, before, 1);
      await a.read();
    });
    return { values, buffers, wrongType, refused, later: await failure(() => a.read()) };
  });
  expect(found.values).toEqual([[60, 2, 40, 4, 20, 6], [1, 2, 3, 4, 5, 6], [2 ** 50]]);
  expect(found.buffers).toBeLessThan(10);
  expect(found.wrongType).toContain("argument 1 (float* in) of scale points at float, and the array holds float64");
  expect(found.refused).toContain("not a multiple of local size");
  expect(found.later).toContain("not a multiple of local size");
});

test("item gives a number, a BigInt, a boolean or a complex number, by the type", async () => {
  const found = await rig.page.evaluate(async () => {
    const items = await Promise.all(
      [1.5, 2n ** 62n + 1n, true, { re: 1, im: -2 }].map((value) => np.array([value]).item()),
    );
    return items.map((item) => (typeof item === "bigint" ? `${item}n` : item));
  });
  expect(found).toEqual([1.5, "4611686018427387905n", true, { re: 1, im: -2 }]);
});

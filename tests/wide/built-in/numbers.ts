/** The built-in functions of numbers, against JavaScript's arithmetic, as scalars and in vectors. */
import { describe, expect, test } from "vitest";
import { Random } from "../../barriers/expressions.ts";

const ARRAYS = {
  char: Int8Array,
  uchar: Uint8Array,
  short: Int16Array,
  ushort: Uint16Array,
  int: Int32Array,
  uint: Uint32Array,
  long: BigInt64Array,
  ulong: BigUint64Array,
  float: Float32Array,
  double: Float64Array,
};
const REALS = ["float", "double"];
const INTEGERS = Object.keys(ARRAYS).filter((type) => !REALS.includes(type));
const bitsOf = (type) => 8 * ARRAYS[type].BYTES_PER_ELEMENT;
const wrapped = (type, value: bigint) => (type[0] === "u" ? BigInt.asUintN : BigInt.asIntN)(bitsOf(type), value);
const lowest = (type) => (type[0] === "u" ? 0n : -(1n << BigInt(bitsOf(type) - 1)));
const highest = (type) => wrapped(type, lowest(type) - 1n);

function saturated(type, value) {
  if (value < lowest(type)) return lowest(type);
  if (value > highest(type)) return highest(type);
  return value;
}

const SAMPLES = 4096;
const EDGES = [
  0,
  1,
  0.5,
  1.5,
  2,
  2.5,
  3,
  0.49999997,
  127.5,
  255.5,
  2 ** 24 + 1,
  2 ** 31,
  2 ** 32,
  2 ** 63,
  2 ** 64,
  1e22,
]
  .concat([2 ** 31 - 0.5, 2 ** -149, 2 ** -126, 3.4028234e38, 5e-324, Number.MAX_VALUE, Infinity, Number.NaN])
  .flatMap((value) => [value, -value]);

/** The values of an argument. The first two arguments meet in all pairs of edge cases. Integers are BigInts. */
function samples(type: string, argument: number) {
  const random = new Random(argument + 1);
  const word = () => BigInt(random.below(2 ** 16));
  const isReal = REALS.includes(type);
  const powers = [0n, 1n, 7n, 24n, 25n, 31n, 53n, 63n].flatMap((bits) =>
    [-1n, 0n, 1n].map((step) => (1n << bits) + step),
  );
  const edges = isReal ? EDGES : [...powers, ...powers.map((value) => -value)];
  return Array.from({ length: SAMPLES }, (_, at) => {
    const bits = (word() << 48n) | (word() << 32n) | (word() << 16n) | word();
    const scale = at % 3 === 0 ? random.below(260) - 140 : random.below(12) - 6;
    const drawn = isReal ? (Number(bits) / 2 ** 63 - 1) * 2 ** scale : BigInt.asIntN(1 + random.below(64), bits);
    const edge = edges[Math.floor(at / edges.length ** (argument % 2) + (argument >> 1) * (at >> 3)) % edges.length];
    const value = at < edges.length ** 2 ? edge : drawn;
    return type === "float" ? Math.fround(value) : isReal ? value : wrapped(type, value);
  });
}

interface Case {
  /** An expression of `a`, `b` and `c`, in which `#` stands for the width, and `more` is a variable of type `extra`. */
  code: string;
  extra?: string;
  result: string;
  parameters: string[];
  /** Gives `undefined` where any result is allowed. */
  model(...args);
  ulps?: number;
}

function isWithin(found, expected, { result, ulps = 0 }: Case): boolean {
  if (expected === undefined) return true;
  if (INTEGERS.includes(result)) return BigInt(found) === wrapped(result, BigInt(expected));
  const rounded = result === "float" ? Math.fround(expected) : expected;
  if (Object.is(found, rounded)) return true;
  if (ulps === 0 || expected === 0) return false;
  const [digits, least] = result === "float" ? [23, -126] : [52, -1022];
  const ulp = 2 ** (Math.max(Math.floor(Math.log2(Math.abs(expected))), least) - digits);
  return Math.abs(found - expected) <= ulps * ulp;
}

interface Device {
  /** Builds a program, and gives what runs its kernels. Typed arrays are buffers, and numbers are scalars. */
  build(source: string): Promise<(name: string, range, ...values) => unknown>;
  /** A GPU gets a kernel for each case, and may take a subnormal float for zero. */
  isGpu?: boolean;
  /** The types whose mathematical functions are tested. */
  reals?: string[];
  /** Only one case in this many runs. */
  stride?: number;
}

function sourceOf(cases: Case[], isGpu: boolean): string {
  const BUFFERS = "global void* s, global void* v, global void* in0, global void* in1, global void* in2";
  const functions = cases.map(({ code, extra = "int", result, parameters }, number) => {
    const block = (width: string, place: string) => {
      const loads = parameters.map((type, at) => `${type}# ${"abc"[at]} = ((global ${type}#*)in${at})[i];`);
      return `{ ${loads.join(" ")} ${extra}# more; ((global ${result}#*)${place})[i] = ${code}; }`.replaceAll(
        "#",
        width,
      );
    };
    return `void case${number}(int i, ${BUFFERS}) { ${block("", "s")} if (i < ${SAMPLES / 4}) ${block("4", "v")} }`;
  });
  const calls = cases.map((_, number) => `case${number}(i, s, v, in0, in1, in2);`);
  const kernel = (name, body) => `kernel void ${name}(int number, ${BUFFERS}) { ${body} }`;
  // On the CPU one kernel keeps the build short, where a kernel for each case would not.
  const choices = calls.map((call, number) => `case ${number}: ${call} break;`).join("\n");
  const kernels = isGpu
    ? calls.map((call, number) => kernel(`run${number}`, `const int i = get_global_id(0); ${call}`))
    : [kernel("run", `for (int i = 0; i < ${SAMPLES}; i++) switch (number) { ${choices} }`)];
  return [...functions, ...kernels].join("\n");
}

const isSubnormal = (type, value) => type === "float" && value !== 0 && Math.abs(value) < 2 ** -126;

/** Builds the cases as one program, and gives the first wrong result of each. */
async function faultsOn({ build, isGpu = false }: Device, cases: Case[]): Promise<string[]> {
  const run = await build(sourceOf(cases, isGpu));
  const known = new Map();
  const valuesOf = (type, at) => known.get(type + at) ?? known.set(type + at, samples(type, at)).get(type + at);
  const faults = [];
  for (const [number, one] of cases.entries()) {
    const values = one.parameters.map(valuesOf);
    const inputs = one.parameters.map((type, at) =>
      ARRAYS[type].from(values[at], type.endsWith("long") ? BigInt : Number),
    );
    const outputs = [new ARRAYS[one.result](SAMPLES), new ARRAYS[one.result](SAMPLES)];
    const [name, items] = isGpu ? [`run${number}`, SAMPLES] : ["run", 1];
    await run(name, { global: [items] }, number, ...outputs, ...[0, 1, 2].map((at) => inputs[at] ?? new Int32Array(1)));
    for (let at = 0; at < SAMPLES; at++) {
      const args = values.map((list) => list[at]);
      const expected = one.model(...args);
      const found = outputs.map((output) => output[at]);
      if (found.every((value) => isWithin(value, expected, one))) continue;
      if (isGpu && one.parameters.some((type, place) => isSubnormal(type, args[place]))) continue;
      if (
        isGpu &&
        isSubnormal(one.result, Number(expected) * (1 - 2 ** -23 * (one.ulps ?? 0))) &&
        found.every((value) => Math.abs(value) <= 2 ** -126)
      )
        continue;
      const shown = (list) => list.map((value) => (Object.is(value, -0) ? "-0" : value)).join(", ");
      faults.push(`${one.code} of ${one.parameters} (${shown(args)}) gives ${shown(found)}, not ${shown([expected])}`);
      break;
    }
  }
  return faults;
}

const isNegative = (x) => x < 0 || Object.is(x, -0);
const withSign = (x, sign) => (isNegative(sign) ? -Math.abs(x) : Math.abs(x));
const rint = (x) => withSign(Math.abs(x % 1) === 0.5 ? 2 * Math.round(x / 2) : Math.round(x), x);
const fmax = (x, y) => (x === 0 && y === 0 ? undefined : Number.isNaN(x) || y > x ? y : x);
const pow = (x, y) => (x === 1 || (x === -1 && Math.abs(y) === Infinity) ? 1 : x ** y);

function sinpi(x) {
  const turn = x % 2;
  const nearest = Math.round(turn);
  if (turn === nearest) return withSign(0, x);
  return Math.sin(Math.PI * (turn - nearest)) * (nearest % 2 ? -1 : 1);
}

function cospi(x) {
  const turn = Math.abs(x % 2);
  if (turn < 0.25) return Math.cos(Math.PI * turn);
  return turn % 1 === 0.5 ? 0 : sinpi(0.5 - turn);
}

/** A finite number as an integer, in units of 2 ** -1074. */
function exactly(x: number): bigint {
  const [bits] = new BigUint64Array(Float64Array.of(Math.abs(x)).buffer);
  const [exponent, fraction] = [bits >> 52n, BigInt.asUintN(52, bits)];
  return (exponent ? (fraction | (1n << 52n)) << (exponent - 1n) : fraction) * (x < 0 ? -1n : 1n);
}

/** Rounds `value * 2 ** scale` to a float or a double. */
function rounded(type: string, value: bigint, scale: number, mode = "_rte"): number {
  const [digits, least, largest] = type === "float" ? [24, -149, 3.4028234663852886e38] : [53, -1074, Number.MAX_VALUE];
  const magnitude = value < 0n ? -value : value;
  const dropped = Math.max(magnitude.toString(2).length - digits, least - scale, 0);
  const kept = magnitude >> BigInt(dropped);
  const [twiceRest, unit] = [2n * (magnitude - (kept << BigInt(dropped))), 1n << BigInt(dropped)];
  const isAway = mode === (value < 0n ? "_rtn" : "_rtp");
  const up = mode === "_rte" ? twiceRest + (kept & 1n) > unit : isAway && twiceRest > 0n;
  const result = Number(kept + (up ? 1n : 0n)) * 2 ** (scale + dropped);
  const overflow = mode === "_rte" || isAway ? Infinity : largest;
  return (result > largest ? overflow : result) * (value < 0n ? -1 : 1);
}

const exponentOf = (x) => exactly(Math.abs(x)).toString(2).length - 1075;
const isOrdinary = (...values) => values.every((x) => Number.isFinite(x) && x !== 0);

/** The quotient that `remquo` rounds to. */
function nearestQuotient(x, y): bigint {
  const [top, bottom] = [exactly(Math.abs(x)), exactly(Math.abs(y))];
  const quotient = top / bottom;
  return (2n * (top % bottom) + (quotient & 1n) > bottom ? quotient + 1n : quotient) * (x < 0 === y < 0 ? 1n : -1n);
}

function remainder(x, y) {
  if (!isOrdinary(x, y)) return x % y;
  return rounded("double", exactly(x) - nearestQuotient(x, y) * exactly(y), -1074) || withSign(0, x);
}

function nextafter(type, x, y) {
  if (Number.isNaN(x) || Number.isNaN(y) || x === y) return Number.isNaN(x) ? x : y;
  const real = ARRAYS[type].of(x === 0 ? withSign(0, y) : x);
  const bits = new (type === "float" ? Int32Array : BigInt64Array)(real.buffer);
  if (x === 0 || x < y === x > 0) bits[0]++;
  else bits[0]--;
  return real[0];
}

export function testNumbers(device: Device) {
  const faultsOf = (cases) =>
    faultsOn(
      device,
      cases.filter((_, at) => at % (device.stride ?? 1) === 0),
    );

  describe.each(device.reals ?? REALS)("in %ss", (type) => {
    const real = (code, ulps, model, more = {}): Case => {
      const parameters = Array(/\bc\b/.test(code) ? 3 : /\bb\b/.test(code) ? 2 : 1).fill(type);
      return { code, ulps, model, result: type, parameters, ...more };
    };
    const withInt = { parameters: [type, "int"] };
    const known = {
      acos: 4,
      acosh: 4,
      asin: 4,
      asinh: 4,
      atan: 5,
      atanh: 5,
      cbrt: 2,
      cos: 4,
      cosh: 4,
      exp: 3,
      expm1: 3,
    };
    Object.assign(known, { log: 3, log2: 3, log10: 3, log1p: 2, sin: 4, sinh: 4, tan: 5, tanh: 5 });
    Object.assign(known, { sqrt: device.isGpu && type === "float" ? 3 : 0, ceil: 0, floor: 0, trunc: 0 });
    const at = (values) => (x) => new Map(values).get(x);

    test("the mathematical functions are as accurate as the specification demands", async () => {
      const faults = await faultsOf([
        ...Object.entries(known).map(([name, ulps]) => real(`${name}(a)`, ulps, Math[name])),
        real("exp2(a)", 3, (x) => 2 ** x),
        real("exp10(a)", 3, (x) => 10 ** x),
        real("rsqrt(a)", 2, (x) => 1 / Math.sqrt(x)),
        real("pow(a, b)", 16, pow),
        real("powr(a, b)", 16, (x, y) => {
          const isUndefined = Number.isNaN(y * Math.log(x));
          return isUndefined ? Number.NaN : Math.abs(x) ** y;
        }),
        real("pown(a, b)", 16, (x, n) => pow(x, Number(n)), withInt),
        real(
          "rootn(a, b)",
          16,
          (x, n) => {
            if (n === 0n || (x < 0 && n % 2n === 0n)) return Number.NaN;
            // The error of 1 / n grows with the logarithm, which is too much for a model of doubles.
            if (type === "double" && isOrdinary(x) && Math.abs(exponentOf(x)) > 16) return undefined;
            return withSign(Math.abs(x) ** (1 / Number(n)), n % 2n ? x : 1);
          },
          withInt,
        ),
        real("hypot(a, b)", 4, Math.hypot),
        real("atan2(a, b)", 6, Math.atan2),
        real("atan2pi(a, b)", 6, (y, x) => Math.atan2(y, x) / Math.PI),
        ...["asin", "acos", "atan"].map((name) => real(`${name}pi(a)`, 5, (x) => Math[name](x) / Math.PI)),
        real("sinpi(a)", 4, sinpi),
        real("cospi(a)", 4, cospi),
        real("tanpi(a)", 6, (x) => sinpi(x) / cospi(x)),
        real("(sincos(a, &more), more)", 4, Math.cos, { extra: type }),
        real("erf(a)", 16, at([[0.5, 0.5204998778130465]])),
        real("erfc(a)", 16, at([[3, 2.2090496998585438e-5]])),
        real("tgamma(a)", 16, at([[0.5, Math.sqrt(Math.PI)]])),
        real("lgamma(a)", 16, at([[3, Math.LN2]])),
        real("degrees(a)", 2, (x) => x * (180 / Math.PI)),
        real("radians(a)", 2, (x) => x * (Math.PI / 180)),
      ]);
      expect(faults).toEqual([]);
    });

    test("the exact functions are exact", async () => {
      const fraction = (x) => (Number.isNaN(x) ? x : Number.isFinite(x) ? x % 1 : withSign(0, x));
      const exponent = { result: "int" };
      const faults = await faultsOf([
        real("rint(a)", 0, rint),
        real("round(a)", 0, (x) => withSign(Math.round(Math.abs(x)), x)),
        real("fmax(a, b)", 0, fmax),
        real("-fmin(-a, -b)", 0, fmax),
        real("maxmag(a, b)", 0, (x, y) => (Math.abs(x) > Math.abs(y) ? x : Math.abs(y) > Math.abs(x) ? y : fmax(x, y))),
        real("fdim(a, b)", 0, (x, y) => (x <= y ? 0 : x - y)),
        real("sign(a)", 0, (x) => (Number.isNaN(x) ? 0 : Math.sign(x))),
        real("step(a, b)", 0, (edge, x) => (x < edge ? 0 : 1)),
        real("fmod(a, b)", 0, (x, y) => x % y),
        real("remainder(a, b)", 0, remainder),
        real("remquo(a, b, &more)", 0, remainder),
        real(
          "(remquo(a, b, &more), more % 128)",
          0,
          (x, y) => (isOrdinary(x, y) ? nearestQuotient(x, y) % 128n : 0),
          exponent,
        ),
        real("fma(a, b, c)", 0, (x, y, z) => {
          if (!isOrdinary(x, y, z)) return isOrdinary(x, y) && z !== 0 ? z : isOrdinary(x, y) ? undefined : x * y + z;
          return rounded(type, exactly(x) * exactly(y) + (exactly(z) << 1074n), -2148);
        }),
        real("nextafter(a, b)", 0, (x, y) => nextafter(type, x, y)),
        real("modf(a, &more)", 0, fraction, { extra: type }),
        real(
          "fract(a, &more)",
          0,
          (x) => (isOrdinary(x) ? Math.min(x - Math.floor(x), nextafter(type, 1, 0)) : fraction(x)),
          { extra: type },
        ),
        real("logb(a)", 0, (x) => (isOrdinary(x) ? exponentOf(x) : Math.log(Math.abs(x)))),
        real("ilogb(a)", 0, (x) => (isOrdinary(x) ? exponentOf(x) : x === 0 ? -(2 ** 31) : 2 ** 31 - 1), exponent),
        real("frexp(a, &more)", 0, (x) => (isOrdinary(x) ? rounded(type, exactly(x), -1075 - exponentOf(x)) : x)),
        real("(frexp(a, &more), more)", 0, (x) => (isOrdinary(x) ? exponentOf(x) + 1 : 0), exponent),
        real(
          "ldexp(a, b)",
          0,
          (x, n) => (isOrdinary(x) ? rounded(type, exactly(x), Math.max(Number(n), -3000) - 1074) : x),
          withInt,
        ),
      ]);
      expect(faults).toEqual([]);
    });
  });

  test("conversions round and saturate as they are told", async () => {
    const MODES = { _rte: rint, _rtz: Math.trunc, _rtp: Math.ceil, _rtn: Math.floor };
    const cases = Object.keys(ARRAYS).flatMap((from) =>
      Object.keys(ARRAYS).flatMap((to) => {
        const one = (suffix, model) => ({ code: `convert_${to}#${suffix}(a)`, result: to, parameters: [from], model });
        if (INTEGERS.includes(from) && INTEGERS.includes(to)) return [one("_sat", (x) => saturated(to, x))];
        return Object.entries(MODES).map(([mode, round]) => {
          if (INTEGERS.includes(to)) return one(`_sat${mode}`, (x) => (Number.isNaN(x) ? 0 : saturated(to, round(x))));
          if (INTEGERS.includes(from)) return one(mode, (x) => rounded(to, x, 0, mode));
          return one(mode, (x) => (isOrdinary(x) ? rounded(to, exactly(x), -1074, mode) : x));
        });
      }),
    );
    expect(await faultsOf(cases)).toEqual([]);
  });

  test.each([
    ["uint", "ushort", 8],
    ["ushort", "uchar", 16],
  ])(
    "a %s with its highest bit set saturates to the largest %s, in whole SIMD registers too",
    async (from, to, width) => {
      const source = `kernel void items(global ${to}* out, global const ${from}* in) {
    out[get_global_id(0)] = min(in[get_global_id(0)], (${from})${highest(to)});
  }
  kernel void loop(global ${to}* restrict out, global const ${from}* restrict in) {
    for (int i = 0; i < ${SAMPLES}; i++) out[i] = in[i] > ${highest(to)} ? ${highest(to)} : in[i];
  }
  kernel void vectors(global ${to}${width}* out, global const ${from}${width}* in) {
    out[get_global_id(0)] = convert_${to}${width}_sat(in[get_global_id(0)]);
  }`;
      const run = await device.build(source);
      const values = ARRAYS[from].from(samples(from, 0), Number);
      const expected = ARRAYS[to].from(values, (value) => Number(saturated(to, value)));
      for (const [name, items] of Object.entries({ items: SAMPLES, loop: 1, vectors: SAMPLES / width })) {
        const found = new ARRAYS[to](SAMPLES);
        await run(name, { global: [items], local: [Math.min(items, 64)] }, found, values);
        expect(found, name).toEqual(expected);
      }
    },
  );

  test("shuffles, tests of numbers and geometry are right", async () => {
    const truths = {
      isnan: Number.isNaN,
      isfinite: Number.isFinite,
      signbit: (x) => (Number.isNaN(x) ? undefined : isNegative(x)),
    };
    const cases: Case[] = REALS.flatMap((type) =>
      Object.entries(truths).map(([name, holds]) => ({
        code: `convert_int#(${name}(a)) & 1`,
        result: "int",
        parameters: [type],
        model: holds,
      })),
    );
    expect(await faultsOf(cases)).toEqual([]);

    const source = `kernel void k(global float* out, global uint2* chosen, global float* large) {
    const uint2 picks = *chosen;
    const float big = *large;
    const float4 v = (float4)(10, 11, 12, 13);
    vstore2(shuffle(v, picks), 0, out);
    vstore2(shuffle2(v, -v, picks), 1, out);
    out[4] = length((float2)(3, 4) * big) / big;
    vstore3(normalize(cross((float3)(2, 0, 0), (float3)(0, big, 0))), 0, out + 5);
  }`;
    const out = new Float32Array(8);
    const run = await device.build(source);
    await run("k", { global: [1] }, out, Uint32Array.of(6, 9), Float32Array.of(2 ** 100));
    expect([...out]).toEqual([12, 11, -12, 11, 5, 0, 0, 1]);
  });

  test("the integer functions are exact", async () => {
    const cases = INTEGERS.flatMap((type) => {
      const bits = BigInt(bitsOf(type));
      const unsigned = (x) => BigInt.asUintN(bitsOf(type), x);
      const models = {
        abs: (x) => (x < 0n ? -x : x),
        clz: (x) => (x ? bitsOf(type) - unsigned(x).toString(2).length : bits),
        popcount: (x) => unsigned(x).toString(2).replaceAll("0", "").length,
        abs_diff: (x, y) => (x < y ? y - x : x - y),
        add_sat: (x, y) => saturated(type, x + y),
        sub_sat: (x, y) => saturated(type, x - y),
        hadd: (x, y) => (x + y) >> 1n,
        rhadd: (x, y) => (x + y + 1n) >> 1n,
        mul_hi: (x, y) => (x * y) >> bits,
        rotate: (x, y) => ((unsigned(x) << bits) | unsigned(x)) >> (bits - (unsigned(y) % bits)),
        mad_hi: (x, y, z) => ((x * y) >> bits) + z,
        mad_sat: (x, y, z) => saturated(type, x * y + z),
        bitselect: (x, y, z) => (x & ~z) | (y & z),
      };
      return Object.entries(models).map(([name, model]) => ({
        code: `as_${type}#(${name}(${["a", "b", "c"].slice(0, model.length)}))`,
        result: type,
        parameters: Array(model.length).fill(type),
        model,
      }));
    });
    expect(await faultsOf(cases)).toEqual([]);
  });
}

import type { Gpu, Kernel } from "pagecl";
import { type Content, element, formatCount, showRows } from "../frame/dom.ts";
import { example } from "../frame/frame.ts";
import { relativeError } from "../frame/numbers.ts";
import source from "./harmonic.cl";

const TERMS = [1e2, 1e3, 1e4, 1e5, 1e6, 3e6, 1e7];
/** Terms in one launch. One work-item is slow on a GPU, and a long kernel would freeze the screen. */
const STEP = 100_000;
const EULER_GAMMA = 0.5772156649015329;

/** The Euler-Maclaurin formula, which is good to 15 digits from 100 terms on. */
const TRUE_SUMS = TERMS.map(
  (n) => Math.log(n) + EULER_GAMMA + 1 / (2 * n) - 1 / (12 * n ** 2) + 1 / (120 * n ** 4) - 1 / (252 * n ** 6),
);

function withRightDigits(value: number | undefined, truth: number): Content {
  if (value === undefined) return "no doubles here";
  const [text, wanted] = [value.toFixed(12), truth.toFixed(12)];
  let right = 0;
  while (right < text.length && text[right] === wanted[right]) right++;
  return element("span", {}, element("mark", {}, text.slice(0, right)), text.slice(right));
}

example(async (gpu) => {
  const build = async (on: Gpu, REAL: string) =>
    (await on.build<"plain" | "compensated">(source, { defines: { REAL } })).kernels;
  // One work-item would take minutes over emulated doubles.
  const forDoubles = gpu.device.fp64Emulated ? await gpu.cl.open({ type: "cpu" }) : gpu;
  const inFloats = await build(gpu, "float");
  const inDoubles = gpu.device.fp64 ? await build(forDoubles, "double") : undefined;

  async function sum(kernel: Kernel, kind: Float32ArrayConstructor | Float64ArrayConstructor): Promise<number[]> {
    using state = (kind === Float64Array ? forDoubles : gpu).buffer(kind, 2);
    const sums = [];
    let done = 0;
    for (const terms of TERMS) {
      for (; done < terms; done = Math.min(done + STEP, terms))
        kernel(1, state, done + 1, Math.min(done + STEP, terms));
      sums.push(Number((await state.read())[0]));
    }
    return sums;
  }

  return async () => {
    const floats = await sum(inFloats.plain, Float32Array);
    const compensated = await sum(inFloats.compensated, Float32Array);
    const doubles = inDoubles ? await sum(inDoubles.plain, Float64Array) : [];

    const columns = [floats, compensated, doubles];
    const rows = TRUE_SUMS.map((truth, i) => [
      formatCount(Number(TERMS[i])),
      ...columns.map((sums) => withRightDigits(sums[i], truth)),
      truth.toFixed(12),
    ]);
    showRows("results", rows);

    const error = (sums: number[]) => relativeError(sums, TRUE_SUMS);
    const inDoublesText = inDoubles ? `, ${error(doubles).toExponential(0)} in doubles` : "";
    return {
      ok: error(floats) < 0.1 && error(compensated) < 1e-6 && error(doubles) < 1e-11,
      message: `The relative error is ${error(floats).toExponential(0)} in floats, ${error(compensated).toExponential(0)} compensated${inDoublesText}.`,
    };
  };
});

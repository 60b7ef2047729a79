/** Arrays as arguments of the page's own kernels. */
import type { Kernel, KernelArgument, LocalMemory, Range } from "../../core/index.ts";
import { bytesOf, type DType, realOf, storedType } from "../dtype.ts";
import type { Bytes } from "../engine/device.ts";
import type { Engine } from "../engine/engine.ts";
import { Refusal } from "../engine/refusal.ts";
import { copy, covers, Node, type View, viewOf } from "../graph.ts";
import { repeatsElements } from "../layout.ts";
import { type Bridge, NDArray } from "../ndarray.ts";

export type LaunchArgument = KernelArgument | NDArray;
export type LaunchRange = Range | number | readonly number[];

interface Passed {
  array: NDArray;
  writes: boolean;
  /** Holds the array's values in row-major order. */
  before: Node;
  /** What the kernel leaves there. */
  after?: Node;
}

/** Finds the arrays among the arguments. One that is given twice is one buffer. */
function gather(
  bridge: Bridge,
  given: readonly LaunchArgument[],
  writes: (index: number) => boolean,
): (Passed | undefined)[] {
  const all = given.map((): Passed | undefined => undefined);
  for (const [index, value] of given.entries()) {
    if (!(value instanceof NDArray)) continue;
    const view: View = bridge.view(value);
    const isWhole = covers(view, view.node);
    const twin = all.find((other) => other && (other.array === value || (isWhole && other.before === view.node)));
    const passed = twin ?? { array: value, writes: false, before: isWhole ? view.node : copy(view).node };
    passed.writes ||= writes(index);
    if (passed.writes && repeatsElements(view))
      throw new TypeError(`argument ${index} is a broadcast array, so it must be declared const`);
    if (passed.writes && all.some((other) => other !== passed && other?.writes && other.array.cell === value.cell)) {
      throw new TypeError(
        `argument ${index} and an earlier one are views of one array; declare const all but one of them`,
      );
    }
    all[index] = passed;
  }
  return all;
}

/** Gives `after` a buffer with the values of `before`, for a kernel to change. */
async function inherit({ device, pool, lifetimes }: Engine, after: Node, before: Node): Promise<void> {
  if (!before.storage?.buffer) return;
  // The launch holds one reference, so with no other the buffer can be changed in place.
  if (before.references === 1) return lifetimes.keep(after, pool.detach(before.storage) as Bytes);
  const bytes = before.size * bytesOf(before.dtype);
  const buffer = pool.spare(bytes) ?? (await pool.create(bytes));
  device.copy(before.storage.buffer, buffer, bytes);
  lifetimes.keep(after, buffer);
}

const isPlainMemory = (value: LaunchArgument): boolean =>
  /^\[object (Gpu|CLMem)/.test(Object.prototype.toString.call(value));

/**
 * Later work sees what the kernel writes, whether or not the promise is awaited. `run` gets null for an empty array, and
 * makes its calls on the `gpu` before it returns, or through `engine.device`.
 */
export function launchWith(
  bridge: Bridge,
  given: readonly LaunchArgument[],
  writes: (index: number) => boolean,
  run: (values: KernelArgument[]) => void | Promise<void>,
): Promise<void> {
  const { engine } = bridge;
  const { device, lifetimes, pool } = engine;
  const places = gather(bridge, given, writes);
  const arrays = [...new Set(places)].filter((passed) => passed !== undefined);
  const results: [after: Node, before: Node][] = [];
  for (const passed of arrays) {
    if (!passed.writes) continue;
    passed.after = new Node(passed.before.dtype, passed.before.size, undefined);
    results.push([passed.after, passed.before]);
    lifetimes.retain(passed.after);
  }
  const releaseResults = (): void => {
    for (const [after] of results) lifetimes.release(after);
  };
  let hasRun = false;
  const launched = engine.request(
    arrays.map(({ before }) => before),
    async () => {
      for (const [after, before] of results) await inherit(engine, after, before);
      const values = places.map((passed, index) =>
        passed ? engine.bufferOf(passed.after ?? passed.before) : (given[index] as KernelArgument),
      );
      hasRun = true;
      await device.turn.ahead(() => run(values));
      releaseResults();
    },
    async (failure) => {
      for (const [after] of results) {
        lifetimes.fail(after, failure);
        // The session spoils all that uses such a buffer, so no other array may get it.
        const buffer = after.storage && pool.detach(after.storage);
        if (buffer) pool.destroy(buffer);
      }
      releaseResults();
      const writesPlainMemory = given.some((value, index) => writes(index) && isPlainMemory(value));
      // As for any launch, a refusal is for the next wait to report.
      if (failure instanceof Refusal && (hasRun || !writesPlainMemory)) return;
      const error = await Refusal.explained(failure);
      if (writesPlainMemory) device.turn.report(error);
      throw error;
    },
  );
  for (const { array, after } of arrays) if (after) array.change(viewOf(after, array.shape));
  return launched;
}

/** As for buffers, integers may stand for others of their size, and a pointer to structs takes any array. */
function suits(dtype: DType, scalar: string): boolean {
  const unsigned = (name: string): string => name.replace(/^u/, "");
  return scalar === "" || unsigned(scalar) === unsigned(storedType(realOf(dtype)));
}

export function launch(bridge: Bridge, kernel: Kernel, range: LaunchRange, given: LaunchArgument[]): Promise<void> {
  if (typeof kernel !== "function" || !kernel.parameters)
    throw new TypeError("launch takes a kernel from gpu.build() first");
  // The launch runs later, with the values that it is given now.
  const taken = kernel.take(...given.map((value) => (value instanceof NDArray ? null : value)));
  kernel.parameters.forEach(({ scalar, type, name }, index) => {
    const value = given[index];
    if (value instanceof NDArray && !suits(value.dtype, scalar)) {
      throw new TypeError(
        `argument ${index} (${type} ${name}) of ${kernel.name} points at ${scalar}, and the array holds ${value.dtype}`,
      );
    }
  });
  const { event, ...sizes } = (typeof range === "object" && !Array.isArray(range) ? range : { global: range }) as Range;
  const fixed: Range = { ...structuredClone(sizes), event };
  // Another failure may have spoiled a plain buffer, so a launch that takes one is never sure to run.
  const locals = taken.filter((value) => (value as LocalMemory | null)?.localBytes !== undefined);
  const kind = given.some(isPlainMemory) ? undefined : JSON.stringify([sizes, locals]);
  const isEmpty = [fixed.global].flat().includes(0);
  return launchWith(
    bridge,
    given.map((value, index) => (value instanceof NDArray ? value : (taken[index] as KernelArgument))),
    (index) => !kernel.parameters[index]?.isConst,
    (values) => (isEmpty ? undefined : bridge.engine.device.launchKernel(kernel, fixed, values, kind)),
  );
}

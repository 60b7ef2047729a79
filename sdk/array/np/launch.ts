/** Arrays as arguments of the page's own kernels. */
import type { Kernel, KernelArgument, Range } from "../../core/index.ts";
import { type DType, realOf, storedType } from "../dtype.ts";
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

/** Later work on the arrays sees what the kernel writes, whether or not the promise is awaited. */
export function launchWith(
  bridge: Bridge,
  given: readonly LaunchArgument[],
  writes: (index: number) => boolean,
  run: (values: KernelArgument[]) => void | Promise<void>,
): Promise<void> {
  const { engine } = bridge;
  const places = gather(bridge, given, writes);
  const arrays = [...new Set(places)].filter((passed) => passed !== undefined);
  for (const passed of arrays)
    if (passed.writes) passed.after = new Node(passed.before.dtype, passed.before.size, undefined);
  const launched = engine.request(
    arrays.map(({ before }) => before),
    () => {
      for (const { before, after } of arrays) if (after) engine.inherit(after, before);
      return run(
        places.map((passed, index) =>
          passed ? engine.bufferOf(passed.after ?? passed.before) : (given[index] as KernelArgument),
        ),
      );
    },
    (failure) => {
      for (const { after } of arrays) if (after) after.storage = Object.assign(after.storage ?? {}, { failure });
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
  const { placeholder } = bridge.engine;
  if (typeof kernel !== "function" || !kernel.parameters)
    throw new TypeError("launch takes a kernel from gpu.build() first");
  // With an empty range, the kernel checks its arguments and does not run.
  kernel(0, ...given.map((value) => (value instanceof NDArray ? placeholder : value)));
  kernel.parameters.forEach(({ scalar, type, name }, index) => {
    const value = given[index];
    if (value instanceof NDArray && !suits(value.dtype, scalar)) {
      throw new TypeError(
        `argument ${index} (${type} ${name}) of ${kernel.name} points at ${scalar}, and the array holds ${value.dtype}`,
      );
    }
  });
  const fixedRange = structuredClone(range);
  const fixed = given.map((value) =>
    ArrayBuffer.isView(value) || Array.isArray(value) ? structuredClone(value) : value,
  );
  return launchWith(
    bridge,
    fixed,
    (index) => !kernel.parameters[index]?.isConst,
    (values) => kernel(fixedRange, ...values),
  );
}

/**
 * What an operation records. A node is a flat run of values that never change, with the recipe that computes them from
 * older nodes. Because a recipe can be run again, the engine may fuse a node away or reuse its buffer without knowing
 * whether the page still holds an array of it.
 */
import { type DType, type Encoded, encode, type Scalar } from "./dtype.ts";
import type { Bytes, Device, Expression } from "./engine/device.ts";
import { completeShape, type Layout, restride, rowMajor, runsOf, type Shape, sizeOf } from "./layout.ts";

export interface View extends Layout {
  readonly node: Node;
}

interface Sources {
  /** The views that are read element by element, so that their formulas can be fused into the reader. */
  readonly inputs: readonly View[];
  /** The nodes that are read at arbitrary places, and so must be in memory. */
  readonly tables: readonly Node[];
}

/** A single value. It becomes a kernel argument, so a different value needs no new kernel. */
export interface Constant extends Sources {
  readonly kind: "constant";
  readonly value: Encoded;
}

export interface Formula extends Sources {
  readonly kind: "formula";
  /** OpenCL C for one element. `$0`, `$1`… are the inputs' values and then the tables, and `$i` is its flat index. */
  readonly code: string;
  /** Definitions that the code needs. */
  readonly library?: readonly string[];
}

/** What a task is given to run with. */
export interface Job {
  readonly device: Device;
  readonly out: Bytes;
  table(node: Node): Bytes;
  /** An input with all that is fused into it. With a `destination`, it also defines `place(i)`. */
  expression(input: View, destination?: Layout): Expression;
  /** Waits for the first value of a table. */
  firstValue(node: Node): Promise<number | bigint>;
  /** A buffer that is the task's until it ends. */
  scratch(bytes: number): Bytes;
}

export interface Task extends Sources {
  readonly kind: "task";
  /** `out` starts with the values of the first table. */
  readonly updates?: boolean;
  /** The recipe holds much memory, so the result is kept in its place. */
  readonly runsOnce?: boolean;
  run(job: Job): Promise<void>;
}

export type Recipe = Constant | Formula | Task;

/** A node's buffer. It is a separate object, so that the pool can hold it without keeping the node alive. */
export interface Storage {
  buffer?: Bytes;
  /** Why the values are not to be trusted. */
  failure?: unknown;
}

let lastId = 0;

export class Node {
  /** A node's id is greater than the id of every node that it is computed from. */
  readonly id = ++lastId;
  storage: Storage | undefined;
  /** How many recipes read this node. */
  users = 0;
  /** Whether an evaluation has computed the node, if only inside another node's kernel. */
  seen = false;
  /** Whether one of the page's arrays stands for the node. */
  owned = false;
  /** The length of the longest chain of recipes that leads to the node. */
  depth = 0;
  /** The size of the largest array that computing it reads from memory. */
  footprint: number;

  /** `recipe` is missing once the values are kept for good. */
  constructor(
    readonly dtype: DType,
    readonly size: number,
    public recipe: Recipe | undefined,
  ) {
    this.footprint = recipe && recipe.kind !== "task" ? 0 : size;
    for (const source of this.sources()) {
      source.users++;
      this.depth = Math.max(this.depth, source.depth + 1);
      if (recipe?.kind === "formula") this.footprint = Math.max(this.footprint, source.footprint);
    }
  }

  sources(): Node[] {
    return this.recipe ? [...this.recipe.inputs.map(({ node }) => node), ...this.recipe.tables] : [];
  }

  /** Lets go of the nodes that it was computed from. */
  dropRecipe(): void {
    for (const source of this.sources()) source.users--;
    this.recipe = undefined;
    this.depth = 0;
    this.footprint = this.size;
  }
}

const NONE: readonly never[] = [];

export const dtypeOf = (view: View): DType => view.node.dtype;

export function viewOf(node: Node, shape: Shape): View {
  return { node, shape, strides: rowMajor(shape).strides, offset: 0 };
}

export function constant(dtype: DType, value: Scalar): View {
  const recipe: Constant = { kind: "constant", value: encode(dtype, value), inputs: NONE, tables: NONE };
  return viewOf(new Node(dtype, 1, recipe), NONE);
}

/** Each input has the result's size, or is a single value. */
export function formula(
  dtype: DType,
  shape: Shape,
  code: string,
  inputs: readonly View[],
  { tables = NONE, library }: Partial<Pick<Formula, "tables" | "library">> = {},
): View {
  return viewOf(new Node(dtype, sizeOf(shape), { kind: "formula", code, inputs, tables, library }), shape);
}

export function task(dtype: DType, shape: Shape, recipe: Partial<Task> & Pick<Task, "run">): View {
  return viewOf(new Node(dtype, sizeOf(shape), { kind: "task", inputs: NONE, tables: NONE, ...recipe }), shape);
}

/** Whether a layout has all of a node's values, in their order. */
export function covers(layout: Layout, node: Node): boolean {
  if (sizeOf(layout.shape) !== node.size || layout.offset !== 0) return false;
  const runs = runsOf(layout);
  return runs.length <= 1 && (runs[0]?.stride ?? 1) === 1;
}

export const copy = (view: View): View => formula(dtypeOf(view), view.shape, "$0", [view]);

/** A node that holds just the view's values, in row-major order. */
export function dense(view: View): Node {
  return (view.node.recipe?.kind !== "constant" && covers(view, view.node) ? view : copy(view)).node;
}

export function reshape(view: View, wanted: number | Shape): View {
  const shape = completeShape(wanted, view.shape);
  return restride(view, shape) ?? viewOf(dense(view), shape);
}

export const ravel = (view: View): View => reshape(view, sizeOf(view.shape));

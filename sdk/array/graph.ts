/**
 * What the page's calls record. A node is a flat run of values that never change, with the recipe that computes them from
 * older nodes. Because a recipe can be run again, the engine may fuse a node away or reuse its buffer without knowing
 * whether the page will ask for it.
 */
import { type DType, type Encoded, encode, realOf, type Scalar } from "./dtype.ts";
import type { Bytes } from "./engine/device.ts";
import { completeShape, isContiguous, type Layout, restride, rowMajor, type Shape, sizeOf } from "./layout.ts";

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
  readonly shape: Shape;
  /** OpenCL C for one element. `$0`, `$1`… are the inputs' values and then the tables, and `$i` is its flat index. */
  readonly code: string;
  /** Definitions that the code needs. */
  readonly library?: readonly string[];
}

export interface Output {
  readonly dtype: DType;
  readonly shape: Shape;
  /** The place of the table whose values the output starts with. */
  readonly from?: number;
}

/** One call of an operation. All its results share it as their recipe. */
export interface Task extends Sources {
  readonly kind: "task";
  /** Its name in the table of operations. */
  readonly operation: string;
  readonly params: unknown;
  readonly outputs: readonly Output[];
  readonly results: Node[];
  readonly payload?: unknown;
  /** The payload holds much memory, so the results are kept in its place. */
  readonly runsOnce?: boolean;
}

export type Recipe = Constant | Formula | Task;

/** A node's buffer. It is a separate object, so that the pool can hold it without keeping the node alive. */
export interface Storage {
  buffer?: Bytes;
}

let lastId = 0;

export class Node {
  /** A node's id is greater than the id of every node that it is computed from. */
  readonly id = ++lastId;
  /** The nodes of the recipe's inputs, and then its tables. */
  sources: readonly Node[] = NONE;
  storage: Storage | undefined;
  /** Why the node will never have values. */
  failure: unknown;
  /** How many arrays, requests and recipes of other needed nodes need this one. */
  references = 0;
  /** Where the latest trace listed the node. */
  place = 0;
  /** Whether one of the page's arrays stands for the node. */
  owned = false;
  /** Whether an evaluation has computed the node, if only inside another node's kernel. */
  seen = false;
  /** The length of the longest chain of recipes that leads to the node. */
  depth = 0;
  /** The size of the largest array that computing it reads from memory. */
  footprint: number;
  /** The size of the largest node that its recipe holds on to, directly or not. */
  reach: number;

  /** Whether the node or one that it is computed from has doubles. */
  needsDoubles: boolean;

  /** `recipe` is missing once the values are kept for good. */
  constructor(
    readonly dtype: DType,
    readonly size: number,
    public recipe: Recipe | undefined,
  ) {
    this.footprint = recipe && recipe.kind !== "task" ? 0 : size;
    this.reach = size;
    this.needsDoubles = realOf(dtype) === "float64";
    if (!recipe || recipe.kind === "constant") return;
    this.sources = recipe.inputs.map(({ node }) => node).concat(recipe.tables);
    for (const source of this.sources) {
      this.depth = Math.max(this.depth, source.depth + 1);
      this.reach = Math.max(this.reach, source.reach);
      this.needsDoubles ||= source.needsDoubles;
      if (recipe.kind === "formula") this.footprint = Math.max(this.footprint, source.footprint);
    }
  }

  dropRecipe(): void {
    this.recipe = undefined;
    this.sources = NONE;
    this.depth = 0;
    this.footprint = this.size;
    this.reach = this.size;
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
  return viewOf(new Node(dtype, sizeOf(shape), { kind: "formula", shape, code, inputs, tables, library }), shape);
}

/** Whether a layout has all of a node's values, in their order. */
export function covers(layout: Layout, node: Node): boolean {
  return layout.offset === 0 && sizeOf(layout.shape) === node.size && isContiguous(layout);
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

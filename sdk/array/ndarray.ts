/** The array that a page holds. */
import type { TypedArray } from "../core/index.ts";
import { ALONG_AXES } from "./along-axes.ts";
import { Cell } from "./cell.ts";
import { type DType, isInexact, isScalar, kindOf, realOf, requireDType, type Scalar } from "./dtype.ts";
import type { Engine } from "./engine/engine.ts";
import { copy, reshape, type View } from "./graph.ts";
import {
  completeShape,
  type Index,
  isContiguous,
  type Layout,
  restride,
  type Shape,
  showShape,
  sizeOf,
  slice,
  transpose,
} from "./layout.ts";
import { assign } from "./ops/assemble.ts";
import { cast, isView, type Operand } from "./ops/cast.ts";
import { power } from "./ops/checks.ts";
import { fromTyped, type Nested } from "./ops/create.ts";
import { apply, type FunctionName } from "./ops/elementwise.ts";
import { type Indices, type TakeOptions, take } from "./ops/indexing.ts";
import { matmul } from "./ops/product.ts";
import type { ReduceOptions, SpreadOptions } from "./ops/reduce.ts";
import type { SortOptions } from "./ops/sort.ts";
import { describe, isTypedArray, known } from "./options.ts";
import type { Common, Inexact, Item, Numeric, Promote, Quotient, Real, Total, Values } from "./types.ts";

export type ArrayOrScalar = NDArray | Scalar;
export type IndexArray = NDArray | number | Nested<number> | TypedArray;
export type WithType<Options, D> = Options & { dtype?: D };

/** Takes the page's values apart for the operations, and wraps their results. */
export class Bridge {
  constructor(readonly engine: Engine) {}

  wrap<D extends DType>(result: View): NDArray<D> {
    return new NDArray(this, ...Cell.around(this.engine, result));
  }

  /** On a device without doubles, integers that would give doubles give floats. */
  compute<D extends DType, const Given extends Operand[]>(
    operands: Given,
    run: (...operands: Given) => View,
  ): NDArray<D> {
    const result = run(...operands);
    if (this.engine.floats === "float64" || realOf(result.node.dtype) !== "float64") return this.wrap(result);
    const floats = operands.map((each) => (isView(each) && !isInexact(each.node.dtype) ? cast(each, "float32") : each));
    return this.wrap(run(...(floats as Given)));
  }

  own<A>(array: A): A & NDArray {
    if (!(array instanceof NDArray)) throw new TypeError(`expected an array from np.array(), not ${describe(array)}`);
    if (array.cell.engine !== this.engine)
      throw new TypeError("the array belongs to another arrays(); read() it to move it");
    return array;
  }

  view(array: unknown): View {
    return this.own(array).view;
  }

  operand(value: unknown): Operand {
    return isScalar(value) ? value : this.view(value);
  }

  indices(given: IndexArray): Indices {
    return isTypedArray(given)
      ? fromTyped(given)
      : typeof given === "number" || Array.isArray(given)
        ? given
        : this.view(given);
  }

  apply<D extends DType>(name: FunctionName, count: number, given: unknown[]): NDArray<D> {
    if (given.length !== count)
      throw new TypeError(`${name} takes ${count === 1 ? "one operand" : "two operands"}, not ${given.length}`);
    const operands = given.map((value) => this.operand(value));
    return this.compute(operands, (...each) =>
      name === "power" ? power(...(each as [Operand, Operand])) : apply(name, ...each),
    );
  }
}

/** The lengths of a shape, given in one array or one by one. */
const gathered = (given: (number | Shape)[]): Shape => given.flat();

export class NDArray<out D extends DType = DType> {
  readonly shape: Shape;
  readonly dtype: D;
  readonly #layout: Layout;

  /** @internal */
  constructor(
    /** @internal */
    readonly bridge: Bridge,
    /** @internal */
    readonly cell: Cell,
    { shape, strides, offset }: Layout,
  ) {
    this.shape = Object.freeze([...shape]);
    this.dtype = cell.node.dtype as D;
    this.#layout = { shape, strides, offset };
  }

  /** With a name of its own, Vue's `reactive()` leaves it as it is. */
  get [Symbol.toStringTag](): string {
    return "NDArray";
  }
  get size(): number {
    return sizeOf(this.shape);
  }
  get ndim(): number {
    return this.shape.length;
  }
  get T(): NDArray<D> {
    return this.transpose();
  }
  /** @internal The values that it has now. */
  get view(): View {
    const { shape, strides, offset } = this.#layout;
    return { node: this.cell.node, shape, strides, offset };
  }

  /** Computes the array, and copies its values into the page in row-major order. */
  async read(): Promise<Values<D>> {
    return (await this.cell.engine.read(this.view)) as Values<D>;
  }

  /** The value of an array that has one element. */
  async item(): Promise<Item<D>> {
    if (this.size !== 1)
      throw new RangeError(`item() needs an array of one element, not shape ${showShape(this.shape)}`);
    const [first, second] = await this.read();
    if (kindOf(this.dtype) === "c") return { re: first, im: second } as Item<D>;
    return (this.dtype === "bool" ? first !== 0 : first) as Item<D>;
  }

  /** Ends this array and its views. It is optional: garbage collection does the same, later. */
  dispose(): void {
    this.cell.dispose();
  }
  [Symbol.dispose](): void {
    this.dispose();
  }

  toString(): string {
    return `NDArray(${this.dtype}, ${showShape(this.shape)})`;
  }
  /** The values are on the device, so JSON gets only a description. */
  toJSON(): { dtype: D; shape: Shape } {
    return { dtype: this.dtype, shape: this.shape };
  }
  /** `a + b` and `a > 0` would otherwise give a string or `false` without a word. */
  valueOf(): never {
    throw new TypeError(
      "JavaScript's operators do not work on arrays; use add(), greater() and so on, or await item()",
    );
  }

  /** A view, as NumPy's `a[1, 2:8:2, None]` is `a.slice(1, "2:8:2", null)`. */
  slice(...indices: Index[]): NDArray<D> {
    return this.viewedAs(slice(this.#layout, indices));
  }
  transpose(...axes: number[] | [Shape]): NDArray<D> {
    return this.viewedAs(transpose(this.#layout, axes.length > 0 ? gathered(axes) : undefined));
  }
  /** A view where strides can express it, and otherwise a copy. One length may be -1. */
  reshape(...shape: number[] | [Shape]): NDArray<D> {
    const layout = restride(this.#layout, completeShape(gathered(shape), this.shape));
    return layout ? this.viewedAs(layout) : this.bridge.wrap(reshape(this.view, gathered(shape)));
  }
  /** A view if the elements lie side by side in their order, and otherwise a copy. */
  ravel(): NDArray<D> {
    return (isContiguous(this.#layout) ? this : this.copy()).reshape(this.size);
  }
  /** @internal */
  viewedAs(layout: Layout): NDArray<D> {
    return new NDArray(this.bridge, this.cell, layout);
  }

  copy(): NDArray<D> {
    return this.bridge.wrap(copy(this.view));
  }
  astype<E extends DType>(dtype: E): NDArray<E> {
    return this.bridge.wrap(copy(cast(this.view, requireDType(dtype))));
  }

  /** Changes the elements, as NumPy's `a[...] = value` does. Views of them see the change. */
  assign(value: ArrayOrScalar): this {
    this.change(this.bridge.operand(value));
    return this;
  }
  /** @internal */
  change(value: Operand): void {
    this.cell.replace(assign(this.view, value));
  }
  /** Sorts in place, as NumPy's method does. `np.sort` gives a new array. */
  sort(options?: { axis?: number }): this {
    this.change(ALONG_AXES.sort(this.view, options));
    return this;
  }

  take(indices: IndexArray, options: TakeOptions = {}): NDArray<D> {
    return this.bridge.wrap(take(this.view, this.bridge.indices(indices), known("take", options, "axis", "mode")));
  }
  matmul<E extends DType>(other: NDArray<E>): NDArray<Promote<D, E>> {
    return this.bridge.wrap(matmul(this.view, this.bridge.view(other)));
  }

  add<B extends ArrayOrScalar>(...other: [B]): NDArray<Common<{ dtype: D }, B>> {
    return this.bridge.apply("add", 2, [this, ...other]);
  }
  sub<B extends ArrayOrScalar>(...other: [B]): NDArray<Common<{ dtype: D }, B>> {
    return this.bridge.apply("subtract", 2, [this, ...other]);
  }
  mul<B extends ArrayOrScalar>(...other: [B]): NDArray<Common<{ dtype: D }, B>> {
    return this.bridge.apply("multiply", 2, [this, ...other]);
  }
  div<B extends ArrayOrScalar>(...other: [B]): NDArray<Quotient<Common<{ dtype: D }, B>>> {
    return this.bridge.apply("divide", 2, [this, ...other]);
  }
  pow<B extends ArrayOrScalar>(...other: [B]): NDArray<Numeric<Common<{ dtype: D }, B>>> {
    return this.bridge.apply("power", 2, [this, ...other]);
  }
  mod<B extends ArrayOrScalar>(...other: [B]): NDArray<Numeric<Common<{ dtype: D }, B>>> {
    return this.bridge.apply("remainder", 2, [this, ...other]);
  }
  equal(...other: [ArrayOrScalar]): NDArray<"bool"> {
    return this.bridge.apply("equal", 2, [this, ...other]);
  }
  less(...other: [ArrayOrScalar]): NDArray<"bool"> {
    return this.bridge.apply("less", 2, [this, ...other]);
  }
  greater(...other: [ArrayOrScalar]): NDArray<"bool"> {
    return this.bridge.apply("greater", 2, [this, ...other]);
  }
  neg(): NDArray<D> {
    return this.bridge.apply("negative", 1, [this]);
  }
  abs(): NDArray<Real<D>> {
    return this.bridge.apply("abs", 1, [this]);
  }
  square(): NDArray<Numeric<D>> {
    return this.bridge.apply("square", 1, [this]);
  }
  sqrt(): NDArray<Inexact<D>> {
    return this.bridge.apply("sqrt", 1, [this]);
  }
  exp(): NDArray<Inexact<D>> {
    return this.bridge.apply("exp", 1, [this]);
  }
  log(): NDArray<Inexact<D>> {
    return this.bridge.apply("log", 1, [this]);
  }
  sin(): NDArray<Inexact<D>> {
    return this.bridge.apply("sin", 1, [this]);
  }
  cos(): NDArray<Inexact<D>> {
    return this.bridge.apply("cos", 1, [this]);
  }

  sum<E extends DType = Total<D>>(options?: WithType<ReduceOptions, E>): NDArray<NoInfer<E>> {
    return this.bridge.wrap(ALONG_AXES.sum(this.view, options));
  }
  prod<E extends DType = Total<D>>(options?: WithType<ReduceOptions, E>): NDArray<NoInfer<E>> {
    return this.bridge.wrap(ALONG_AXES.prod(this.view, options));
  }
  cumsum<E extends DType = Total<D>>(options?: WithType<{ axis?: number }, E>): NDArray<NoInfer<E>> {
    return this.bridge.wrap(ALONG_AXES.cumsum(this.view, options));
  }
  cumprod<E extends DType = Total<D>>(options?: WithType<{ axis?: number }, E>): NDArray<NoInfer<E>> {
    return this.bridge.wrap(ALONG_AXES.cumprod(this.view, options));
  }
  min(options?: ReduceOptions): NDArray<D> {
    return this.bridge.wrap(ALONG_AXES.min(this.view, options));
  }
  max(options?: ReduceOptions): NDArray<D> {
    return this.bridge.wrap(ALONG_AXES.max(this.view, options));
  }
  argmin(options?: ReduceOptions): NDArray<"int64"> {
    return this.bridge.wrap(ALONG_AXES.argmin(this.view, options));
  }
  argmax(options?: ReduceOptions): NDArray<"int64"> {
    return this.bridge.wrap(ALONG_AXES.argmax(this.view, options));
  }
  any(options?: ReduceOptions): NDArray<"bool"> {
    return this.bridge.wrap(ALONG_AXES.any(this.view, options));
  }
  all(options?: ReduceOptions): NDArray<"bool"> {
    return this.bridge.wrap(ALONG_AXES.all(this.view, options));
  }
  mean(options?: ReduceOptions): NDArray<Quotient<D>> {
    return this.bridge.compute([this.view], (view) => ALONG_AXES.mean(view, options));
  }
  var(options?: SpreadOptions): NDArray<Real<Quotient<D>>> {
    return this.bridge.compute([this.view], (view) => ALONG_AXES.var(view, options));
  }
  std(options?: SpreadOptions): NDArray<Real<Quotient<D>>> {
    return this.bridge.compute([this.view], (view) => ALONG_AXES.std(view, options));
  }
  argsort(options?: SortOptions): NDArray<"int64"> {
    return this.bridge.wrap(ALONG_AXES.argsort(this.view, options));
  }
}

function refuseBrackets(key: string | symbol): void {
  if (typeof key === "string" && /^-?\d+(,-?\d+)*$/.test(key))
    throw new TypeError(`an array has no [${key}]; use slice(${key}), and then assign(value) or await item()`);
}

// `a[0] = 99` would otherwise add a property and change no element. Only names that an array lacks get this far.
Object.setPrototypeOf(
  NDArray.prototype,
  new Proxy(
    {},
    {
      get(target, key, receiver) {
        refuseBrackets(key);
        return Reflect.get(target, key, receiver);
      },
      set(target, key, value, receiver) {
        refuseBrackets(key);
        return Reflect.set(target, key, value, receiver);
      },
    },
  ),
);

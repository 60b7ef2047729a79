/** `np`'s functions for selecting and sets. */
import { type DType, promote } from "../dtype.ts";
import { rowMajor, toAxis } from "../layout.ts";
import type { NDArray } from "../ndarray.ts";
import { known } from "../options.ts";
import { type ArrayOrList, converted, type Kit, requireRank, toArray, typed } from "./kit.ts";

type Places = NDArray<"int64">;

export interface UniqueOptions {
  returnIndex?: boolean;
  returnInverse?: boolean;
  returnCounts?: boolean;
  /** Whether all NaNs count as one value, as they do by default. */
  equalNan?: boolean;
}

export function selecting(kit: Kit) {
  const { np, own } = kit;

  async function nonzero(a: NDArray): Promise<Places[]> {
    const { shape, strides } = rowMajor(requireRank("nonzero", own(a), 1, Infinity).shape);
    const flat = await np.flatnonzero(a);
    return shape.map((length, axis) => typed(np.floorDivide(flat, strides[axis] as number).mod(length)));
  }

  async function distinct<D extends DType>(
    a: NDArray<D>,
    equalNan = false,
  ): Promise<[NDArray<D>, Places, Places, Places]> {
    const flat = own(a).ravel();
    const order = flat.argsort();
    const sorted = np.sort(flat);
    const [earlier, later] = [sorted.slice(":-1"), sorted.slice("1:")];
    const differs = np.notEqual(earlier, later);
    const changes = equalNan ? np.logicalAnd(differs, np.logicalNot(np.isnan(earlier))) : differs;
    const isFirst = np.concatenate([np.ones(Math.min(1, a.size), { dtype: "bool" }), changes]);
    const starts = await np.flatnonzero(isFirst);
    const inverse = isFirst.cumsum().sub(1).take(order.argsort(), { mode: "clip" });
    const bounds = np.concatenate([starts, np.full(1, a.size, { dtype: "int64" })]);
    return [
      typed(sorted.take(starts, { mode: "clip" })),
      order.take(starts, { mode: "clip" }),
      inverse.reshape(a.shape),
      bounds.slice("1:").sub(starts),
    ];
  }

  function unique<D extends DType>(a: NDArray<D>, options?: { equalNan?: boolean }): Promise<NDArray<D>>;
  function unique<D extends DType>(a: NDArray<D>, options: UniqueOptions): Promise<[NDArray<D>, Places, ...Places[]]>;
  async function unique(a: NDArray, options: UniqueOptions = {}): Promise<NDArray | NDArray[]> {
    const { equalNan = true } = known("unique", options, "returnIndex", "returnInverse", "returnCounts", "equalNan");
    const wanted = [true, options.returnIndex, options.returnInverse, options.returnCounts];
    const results = (await distinct(a, equalNan)).filter((_, index) => wanted[index]);
    return results.length > 1 ? results : (results[0] as NDArray);
  }

  return {
    /** For each axis, the indices of the elements that are not zero. */
    nonzero,
    /** A row of indices for each element that is not zero. */
    argwhere: async (a: NDArray): Promise<Places> => np.stack(await nonzero(a), { axis: 1 }),
    /** The slices along an axis for which a mask is true. `a.rows(mask)` is the same along the first axis. */
    async compress<D extends DType>(
      mask: ArrayOrList,
      a: NDArray<D>,
      options: { axis?: number } = {},
    ): Promise<NDArray<D>> {
      const values = known("compress", options, "axis").axis === undefined ? own(a).ravel() : own(a);
      const axis = toAxis(options.axis ?? 0, values.shape);
      const moved = np.moveaxis(values, axis, 0);
      return typed(np.moveaxis(await moved.rows(converted(toArray(kit, mask, "bool"), "bool")), 0, axis));
    },
    /** The distinct values in order. With `return…` options, a list that also has what they ask for. */
    unique,
    /** The distinct values. In this and the next three, each NaN is distinct. */
    uniqueValues: async <D extends DType>(a: NDArray<D>): Promise<NDArray<D>> => (await distinct(a))[0],
    /** `[values, counts]`. */
    async uniqueCounts<D extends DType>(a: NDArray<D>): Promise<[values: NDArray<D>, counts: Places]> {
      const [values, , , counts] = await distinct(a);
      return [values, counts];
    },
    /** `[values, inverse]`, where `values.take(inverse)` is the array again. */
    async uniqueInverse<D extends DType>(a: NDArray<D>): Promise<[values: NDArray<D>, inverse: Places]> {
      const [values, , inverse] = await distinct(a);
      return [values, inverse];
    },
    /** `[values, indices, inverse, counts]`, where `indices` has the first place of each value. */
    uniqueAll: <D extends DType>(a: NDArray<D>) => distinct(a),
    /** Whether each element is among `values`. */
    isin(a: NDArray, values: ArrayOrList, options: { invert?: boolean } = {}): NDArray<"bool"> {
      const { invert } = known("isin", options, "invert");
      const isWhole = Array.isArray(values) && (values as unknown[]).flat(Infinity).every(Number.isSafeInteger);
      const given = toArray(kit, values, isWhole && own(a).dtype.includes("int") ? "int64" : kit.bridge.engine.floats);
      if (given.size === 0) return np.full(own(a).shape, Boolean(invert));
      const dtype = promote(own(a).dtype, given.dtype);
      const [sorted, sought] = [np.sort(converted(given, dtype).ravel()), converted(a, dtype)];
      const nearest = sorted.take(np.searchsorted(sorted, sought), { mode: "clip" });
      return invert ? np.notEqual(nearest, sought) : nearest.equal(sought);
    },
  };
}

/** `np.matmul`, `np.linalg` and `np.fft`. */
import type { DType } from "../dtype.ts";
import { showShape } from "../layout.ts";
import type { Bridge, NDArray } from "../ndarray.ts";
import { eye } from "../ops/create.ts";
import { type FftOptions, fft, fftfreq, RootTables } from "../ops/fft.ts";
import { solve } from "../ops/solve.ts";
import { known, oneOf } from "../options.ts";
import type { Promote, Quotient, Spectrum } from "../types.ts";

type Transform<Options> = <D extends DType>(a: NDArray<D>, options?: Options) => NDArray<Spectrum<D>>;
type PlaneOptions = { axes?: readonly [number, number] };
type Multiplying = <D extends DType, E extends DType>(a: NDArray<D>, b: NDArray<E>) => NDArray<Promote<D, E>>;

export interface Numerics {
  matmul: Multiplying;
  /** `matmul` for vectors and matrices. */
  dot: Multiplying;
  linalg: {
    /** `x` with `a × x = b`. A singular matrix is an error when the result is awaited. */
    solve<D extends DType, E extends DType>(a: NDArray<D>, b: NDArray<E>): NDArray<Promote<Quotient<D>, Quotient<E>>>;
    inv<D extends DType>(a: NDArray<D>): NDArray<Quotient<D>>;
  };
  fft: {
    fft: Transform<FftOptions>;
    ifft: Transform<FftOptions>;
    fft2: Transform<PlaneOptions>;
    ifft2: Transform<PlaneOptions>;
    fftfreq<D extends "float32" | "float64" = "float64">(
      n: number,
      options?: { d?: number; dtype?: D },
    ): NDArray<NoInfer<D>>;
  };
}

export function numerics(bridge: Bridge): Numerics {
  const tables = new RootTables(bridge.engine.lifetimes);
  const line =
    (inverse: boolean): Transform<FftOptions> =>
    (a, options = {}) =>
      bridge.wrap(fft(bridge.view(a), known("fft", options, "n", "axis"), inverse, tables));
  const plane =
    (inverse: boolean): Transform<PlaneOptions> =>
    (a, options = {}) => {
      const { axes = [-2, -1] } = known("fft2", options, "axes");
      if (axes.length !== 2) throw new RangeError(`fft2 takes two axes, not ${showShape(axes)}`);
      return bridge.wrap(axes.reduceRight((view, axis) => fft(view, { axis }, inverse, tables), bridge.view(a)));
    };
  return {
    matmul: (a, b) => bridge.own(a).matmul(b),
    dot(a, b) {
      if (bridge.own(b).ndim > 2)
        throw new RangeError(`dot takes a vector or a matrix second, not shape ${showShape(b.shape)}; use matmul`);
      return bridge.own(a).matmul(b);
    },
    linalg: {
      solve: (a, b) => bridge.wrap(solve(bridge.view(a), bridge.view(b))),
      inv: (a) => bridge.wrap(solve(bridge.view(a), eye(a.shape.at(-1) ?? 0, a.dtype))),
    },
    fft: {
      fft: line(false),
      ifft: line(true),
      fft2: plane(false),
      ifft2: plane(true),
      fftfreq(n, options = {}) {
        const { d = 1, dtype = "float64" } = known("fftfreq", options, "d", "dtype");
        return bridge.wrap(fftfreq(n, d, oneOf("dtype", dtype, ["float32", "float64"])));
      },
    },
  };
}

/** `np`'s functions for Fourier transforms. */
import type { DType } from "../dtype.ts";
import { axesOf, type Shape, showShape, toAxis } from "../layout.ts";
import type { NDArray } from "../ndarray.ts";
import { known, oneOf, whole } from "../options.ts";
import type { Real, Spectrum } from "../types.ts";
import { along, axesIn, conjugate, isComplex, type Kit } from "./kit.ts";

const NORMS = ["backward", "ortho", "forward"] as const;
type Norm = (typeof NORMS)[number];

export interface LineOptions {
  /** The signal is cut, or filled up with zeros, to this length. */
  n?: number;
  axis?: number;
  norm?: Norm;
}
export interface GridOptions {
  /** The length along each axis. */
  s?: Shape;
  axes?: Shape;
  norm?: Norm;
}
type Line = (a: NDArray, options: LineOptions) => NDArray;

export function fourier({ np, own }: Kit) {
  function scaled(result: NDArray, length: number, norm: Norm = "backward", isInverse = false): NDArray {
    if (oneOf("norm", norm, NORMS) === "backward") return result;
    const factor = norm === "ortho" ? Math.sqrt(length) : length;
    return isInverse ? result.mul(factor) : result.div(factor);
  }
  const lengthOf = (a: NDArray, axis: number): number => a.shape[toAxis(axis, own(a).shape)] as number;
  const opposite = ({ norm = "backward", ...rest }: LineOptions): LineOptions => ({
    ...rest,
    norm: NORMS[2 - NORMS.indexOf(oneOf("norm", norm, NORMS))],
  });

  const fft: Line = (a, { n, axis = -1, norm }) => scaled(np.fft.fft(a, { n, axis }), n ?? lengthOf(a, axis), norm);
  const ifft: Line = (a, { n, axis = -1, norm }) =>
    scaled(np.fft.ifft(a, { n, axis }), n ?? lengthOf(a, axis), norm, true);
  const rfft: Line = (a, options) => {
    if (isComplex(own(a))) throw new TypeError(`this transform takes real numbers, not ${a.dtype}; use fft`);
    const spectrum = fft(a, options);
    const axis = toAxis(options.axis ?? -1, a.shape);
    return along(spectrum, axis, { stop: Math.floor(lengthOf(spectrum, axis) / 2) + 1 });
  };
  /** The frequencies that are left out mirror those between the first and the middle one, so those count twice. */
  const irfft: Line = (a, { axis: given = -1, n = 2 * (lengthOf(a, given) - 1), norm }) => {
    const axis = toAxis(given, a.shape);
    const half = along(a, axis, { stop: Math.floor(whole("n", n, 1) / 2) + 1 });
    const k = np
      .arange(lengthOf(half, axis), { dtype: "int32" })
      .reshape(a.shape.map((_, at) => (at === axis ? -1 : 1)));
    const isSingle = np.logicalOr(k.equal(0), k.mul(2).equal(n));
    const spectrum = half.astype(["float16", "float32", "complex64"].includes(a.dtype) ? "complex64" : "complex128");
    return np.real(ifft(np.where(isSingle, np.real(spectrum), spectrum.mul(2)), { n, axis, norm }));
  };
  const hfft: Line = (a, options) => irfft(conjugate(own(a)), opposite(options));
  const ihfft: Line = (a, options) => conjugate(rfft(a, opposite(options)));

  const line =
    (call: string, run: Line) =>
    (a: NDArray, options: LineOptions = {}) =>
      run(a, known(call, options, "n", "axis", "norm"));
  /** `last` transforms the last of the axes. It comes first, unless it is the one that gives real numbers. */
  const grid =
    (call: string, last: Line, others: Line, usualAxes?: Shape) =>
    (a: NDArray, options: GridOptions = {}): NDArray => {
      const { s, norm } = known(call, options, "s", "axes", "norm");
      const { axes = usualAxes ?? axesOf(own(a).shape).slice(s ? -s.length : 0) } = options;
      if (axes.length === 0 || (s && s.length !== axes.length)) {
        throw new RangeError(
          `${call} needs at least one axis, and one length for each, not the axes ${showShape(axes)}`,
        );
      }
      const steps = axes.map((axis, index) => (values: NDArray) => {
        const n = s?.[index] === -1 ? lengthOf(values, axis) : s?.[index];
        return (index === axes.length - 1 ? last : others)(values, { n, axis, norm });
      });
      return (last === irfft ? steps : steps.reverse()).reduce((values, step) => step(values), a);
    };
  const toComplex = <Options>(run: (a: NDArray, options?: Options) => NDArray) =>
    run as <D extends DType>(a: NDArray<D>, options?: Options) => NDArray<Spectrum<D>>;
  const toReal = <Options>(run: (a: NDArray, options?: Options) => NDArray) =>
    run as <D extends DType>(a: NDArray<D>, options?: Options) => NDArray<Real<Spectrum<D>>>;
  const shifting =
    (call: string, direction: number) =>
    <D extends DType>(a: NDArray<D>, options: { axes?: number | Shape } = {}): NDArray<D> =>
      axesIn(own(a), known(call, options, "axes").axes).reduce(
        (values, axis) => np.roll(values, direction * Math.floor(lengthOf(a, axis) / 2), { axis }),
        a,
      );
  const PLANE = [-2, -1];

  return {
    /** The transform along one axis, of any length. `norm` is `"backward"`, `"ortho"` or `"forward"`. */
    fft: toComplex(line("fft", fft)),
    /** The inverse of `fft`. */
    ifft: toComplex(line("ifft", ifft)),
    /** The transform along two axes. */
    fft2: toComplex(grid("fft2", fft, fft, PLANE)),
    /** The inverse of `fft2`. */
    ifft2: toComplex(grid("ifft2", ifft, ifft, PLANE)),
    /** The transform along any axes. */
    fftn: toComplex(grid("fftn", fft, fft)),
    /** The inverse of `fftn`. */
    ifftn: toComplex(grid("ifftn", ifft, ifft)),
    /** The transform of real numbers, without the negative frequencies. */
    rfft: toComplex(line("rfft", rfft)),
    /** The inverse of `rfft`. Give `n` if the length is odd. */
    irfft: toReal(line("irfft", irfft)),
    /** `rfft` along two axes. */
    rfft2: toComplex(grid("rfft2", rfft, fft, PLANE)),
    /** The inverse of `rfft2`. */
    irfft2: toReal(grid("irfft2", irfft, ifft, PLANE)),
    /** `rfft` along any axes. */
    rfftn: toComplex(grid("rfftn", rfft, fft)),
    /** The inverse of `rfftn`. */
    irfftn: toReal(grid("irfftn", irfft, ifft)),
    /** The real spectrum of a Hermitian signal, from its first half. */
    hfft: toReal(line("hfft", hfft)),
    /** The inverse of `hfft`. */
    ihfft: toComplex(line("ihfft", ihfft)),
    /** The frequencies of `fft`, for samples that are `d` apart. */
    fftfreq: np.fft.fftfreq,
    /** The frequencies of `rfft`. */
    rfftfreq: ((n, options) =>
      np.fft
        .fftfreq(n, options)
        .slice({ stop: Math.floor(n / 2) + 1 })
        .abs()) as typeof np.fft.fftfreq,
    /** Moves the frequency 0 to the middle. */
    fftshift: shifting("fftshift", 1),
    /** The inverse of `fftshift`. */
    ifftshift: shifting("ifftshift", -1),
  };
}

/** What the benchmark of arrays runs. peer.py has the same inputs and checks. */

export type Kind = "copy" | "chain" | "sum" | "scan" | "sort" | "uniform" | "normal" | "product32" | "product64";
export type Engine = "pagecl" | "pyopencl" | "clblast" | "jax";

export interface Work {
  kind: Kind;
  /** The number of elements, or for a product the side of the matrices. */
  size: number;
  /** How many operations are queued before each wait. */
  batch: number;
}

/** Milliseconds for each operation, from each of several samples. */
export type Samples = number[];

/** Short work is repeated until a sample lasts `sampleMs`. Work that has taken `enoughMs` stops after three samples. */
export const SAMPLING = { samples: 5, sampleMs: 30, enoughMs: 1500 };

export const JOBS: Record<Kind, { title: string; engines: Engine[] }> = {
  copy: { title: "the device's own copy", engines: ["pagecl"] },
  chain: { title: "a chain of five operations", engines: ["pagecl", "pyopencl", "jax"] },
  sum: { title: "sum", engines: ["pagecl", "pyopencl", "jax"] },
  scan: { title: "cumulative sum", engines: ["pagecl", "pyopencl", "jax"] },
  sort: { title: "sort", engines: ["pagecl", "pyopencl", "jax"] },
  uniform: { title: "uniform random numbers", engines: ["pagecl", "pyopencl", "jax"] },
  normal: { title: "normal random numbers", engines: ["pagecl", "pyopencl", "jax"] },
  product32: { title: "matrix product, floats", engines: ["pagecl", "clblast", "jax"] },
  product64: { title: "matrix product, doubles", engines: ["pagecl", "clblast"] },
};

export const isProduct = (kind: Kind): boolean => kind.startsWith("product");

export function sizesOf(kind: Kind, isGpu: boolean, quick: boolean): number[] {
  if (isProduct(kind)) return quick ? [50] : [100, 1000, ...(isGpu ? [4096] : [])];
  return quick ? [5000] : [1e4, 1e6, isGpu ? 1e8 : 1e7];
}

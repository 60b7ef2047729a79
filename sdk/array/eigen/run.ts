/** Calls the functions of decompose.cpp, whose modules are fetched at their first use. */

export type Routine = "cholesky" | "qr" | "eigh" | "svd" | "eig" | "tridiagonal" | "sweep";

type Exports = Record<Routine, (...values: number[]) => number> & {
  memory: WebAssembly.Memory;
  calloc(count: number, bytes: number): number;
  _initialize(): void;
};

export interface Call {
  routine: Routine;
  isComplex?: boolean;
  sizes: number[];
  /** How many matrices lie one after another in `input`, and in each output. */
  batches?: number;
  input: Float32Array | Float64Array;
  /** For each output, how many real numbers one matrix gives. */
  lengths: number[];
}

const compiled = new Map<boolean, WebAssembly.Module>();
/** The C library could write a last word before it aborts. */
const IMPORTS = { wasi_snapshot_preview1: { fd_close: () => 0, fd_seek: () => 0, fd_write: () => 8 } };

/** Each call has an instance of its own, because an instance never gives memory back. */
async function instantiate(isComplex: boolean): Promise<Exports> {
  const { default: bytes } = await (isComplex ? import("#array-parts/complex.js") : import("#array-parts/real.js"));
  const module = compiled.get(isComplex) ?? (await WebAssembly.compile(bytes));
  compiled.set(isComplex, module);
  const exports = (await WebAssembly.instantiate(module, IMPORTS)).exports as unknown as Exports;
  exports._initialize();
  return exports;
}

/** Gives the outputs. If the routine fails on a matrix, it throws what `failure` makes of that matrix's index. */
export async function runEigen(call: Call, failure: (batch: number) => Error): Promise<Float64Array[]> {
  const { routine, isComplex = false, sizes, batches = 1, input, lengths } = call;
  const eigen = await instantiate(isComplex);
  const each = input.length / batches;
  const [source = 0, ...targets] = [each, ...lengths].map((length) => eigen.calloc(length, 8) >>> 0);
  if ([source, ...targets].includes(0))
    throw new RangeError(`${routine}: the matrix does not fit in the page's memory`);
  const outputs = lengths.map((length) => new Float64Array(length * batches));
  const heap = (address: number, length: number) => new Float64Array(eigen.memory.buffer, address, length);
  for (let batch = 0; batch < batches; batch++) {
    heap(source, each).set(input.subarray(batch * each, (batch + 1) * each));
    if (!eigen[routine](...sizes, source, ...targets)) throw failure(batch);
    for (const [index, length] of lengths.entries()) {
      outputs[index]?.set(heap(targets[index] as number, length), batch * length);
    }
  }
  return outputs;
}

/** Just enough of a driver to run an executable's kernels, in Node.js or in a page. */
import type { Executable } from "../../../driver/compiler/contract.ts";
import { compileModule, instantiate, scratchBytes } from "../../../driver/compiler/instance.ts";

export const bytesOf = (view: ArrayBufferView) => new Uint8Array(view.buffer, view.byteOffset, view.byteLength);

export interface Range {
  global: number[];
  local?: number[];
  offset?: number[];
}

const PRINT_BYTES = 4096;

/** A device memory with one program in it. */
export async function load(executable: Executable, { shared = true, pages = 512 } = {}) {
  const memory = new WebAssembly.Memory(shared ? { initial: pages, maximum: pages, shared } : { initial: pages });
  const bytes = new Uint8Array(memory.buffer);
  let free = 65536;
  const allocate = (size: number) => {
    const address = free;
    free += Math.ceil(size / 128) * 128;
    return address;
  };
  const put = (view: ArrayBufferView) => {
    const address = allocate(view.byteLength);
    bytes.set(bytesOf(view), address);
    return address;
  };
  const instance = instantiate(await compileModule(executable, shared), memory, allocate(executable.staticBytes));

  /**
   * A number is a word of the argument block. A typed array is a value, or else a buffer that `finish` reads back.
   * `finish` gives what the kernel has printed.
   */
  function prepare(name: string, { global, local = global.map(() => 1), offset = [] }: Range, args) {
    const start = free;
    const kernel = executable.kernels.find((found) => found.name === name);
    const block = new Uint8Array(kernel.argumentBytes);
    const buffers = new Map();
    for (const [at, { kind, offset }] of kernel.parameters.entries()) {
      let value = args[at];
      if (kind !== "value" && typeof value !== "number") value = buffers.set(value, put(value)).get(value);
      block.set(bytesOf(typeof value === "number" ? Uint32Array.of(value) : value), offset);
    }
    const three = (sizes: number[], rest: number) => [0, 1, 2].map((axis) => sizes[axis] ?? rest);
    const product = (sizes: number[]) => sizes.reduce((all, size) => all * size);
    const printed = put(Uint32Array.of(PRINT_BYTES, 0, 0));
    allocate(PRINT_BYTES);
    const sizes = [...three(offset, 0), ...three(global, 1), ...three(local, 1)];
    const launch = put(Uint32Array.of(global.length, ...sizes, put(block), printed));
    const locals = args.filter((_, at) => kernel.parameters[at].kind === "local");
    const scratch = allocate(scratchBytes(kernel, product(local), locals));
    bytes.fill(0xa5, scratch, free);
    return {
      run: (first = 0, count = product(global) / product(local)) => instance.run(kernel, launch, scratch, first, count),
      finish() {
        for (const [view, address] of buffers) bytesOf(view).set(bytes.subarray(address, address + view.byteLength));
        const [, used, dropped] = new Uint32Array(memory.buffer, printed, 3);
        free = start;
        return { records: bytes.slice(printed + 12, printed + 12 + used), dropped };
      },
    };
  }

  function run(name: string, range: Range, ...args) {
    const launch = prepare(name, range, args);
    launch.run();
    return launch.finish();
  }
  return { run, prepare, put, bytes };
}

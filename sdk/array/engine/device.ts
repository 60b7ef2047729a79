/** One device as the operations see it: what suits it, and the kernels that have been built for it. */
import type { Gpu, GpuBuffer, Kernel, KernelArgument, Program, TypedArray } from "../../core/index.ts";
import { arrayKind, bytesOf, type DType } from "../dtype.ts";
import prelude from "../kernels/prelude.cl";

export type Bytes = GpuBuffer<Uint8Array>;

/** OpenCL C that defines `element(i ARGUMENTS)`, `PARAMETERS` and `ARGUMENTS`, with the values of those arguments. */
export interface Expression {
  source: string;
  values: KernelArgument[];
}

export type Style = "cpu" | "gpu";

const MOST_PROGRAMS = 1024;

export type Macros = Record<string, string | number>;

/** `source` with these macros, which end with it, so that one program can hold it several times. */
export function instantiate(source: string, macros: Macros): string {
  const undefine = Object.keys(macros).map((name) => `#undef ${name.split("(")[0]}\n`);
  return `${define(macros)}${source}\n${undefine.join("")}`;
}

export function define(macros: Macros): string {
  let text = "";
  for (const [name, value] of Object.entries(macros)) text += `#define ${name} ${value}\n`;
  return text;
}

export const ceilDivide = (count: number, each: number): number => Math.ceil(count / each);

export class Device {
  /** The size of a work-group in kernels for a GPU, a power of two. */
  readonly group: number;
  builds = 0;
  /** The built programs, with the most recently used last. */
  readonly #programs = new Map<string, Program>();
  #traits: Promise<{ floatLanes: number; options: string }> | undefined;

  constructor(
    readonly gpu: Gpu,
    readonly style: Style,
  ) {
    this.group = Math.min(256, 2 ** Math.floor(Math.log2(gpu.device.maxWorkGroupSize)));
  }

  traits(): Promise<{ floatLanes: number; options: string }> {
    const { cl, device } = this.gpu;
    this.#traits ??= Promise.all([
      cl.async.clGetDeviceInfo(device.handle, cl.CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT),
      cl.async.clGetDeviceInfo(device.handle, cl.CL_DEVICE_SINGLE_FP_CONFIG),
    ]).then(([floatLanes, floats]) => ({
      floatLanes,
      options: Number(floats) & cl.CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT ? "-cl-fp32-correctly-rounded-divide-sqrt" : "",
    }));
    return this.#traits;
  }

  async kernels<Name extends string>(source: string): Promise<Record<Name, Kernel>> {
    const program = this.#programs.get(source) ?? (await this.#build(source));
    this.#programs.delete(source);
    this.#programs.set(source, program);
    return program.kernels as Record<Name, Kernel>;
  }

  /** Runs `kernel` on at least `count` work-items. A fixed group size keeps PoCL from compiling it again for each count. */
  launch(kernel: Kernel, count: number, local: number, ...values: KernelArgument[]): void {
    kernel({ global: ceilDivide(count, local) * local, local }, ...values);
  }

  /** Sends what has been queued. A lost session is for the next wait to report. */
  flush(): void {
    this.gpu.cl.async.clFlush(this.gpu.queue).catch(() => {});
  }

  async read(buffer: Bytes, dtype: DType, count: number): Promise<TypedArray> {
    const bytes = await buffer.read(new Uint8Array(count * bytesOf(dtype)));
    return new (arrayKind(dtype) as Float32ArrayConstructor)(bytes.buffer);
  }

  async #build(source: string): Promise<Program> {
    const { options } = await this.traits();
    // Oclgrind crashes on what LLVM makes of an inlined function's `restrict`.
    const simulated: Macros = this.gpu.device.platform === "Oclgrind" ? { restrict: "" } : {};
    const macros = define({ GROUP: this.group, FOR_CPU: Number(this.style === "cpu"), ...simulated });
    const program = await this.gpu.build(macros + prelude + source, { options });
    this.builds++;
    for (const [oldSource, old] of this.#programs) {
      if (this.#programs.size < MOST_PROGRAMS) break;
      this.#programs.delete(oldSource);
      old.dispose();
    }
    return program;
  }
}

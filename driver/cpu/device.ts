/** The JavaScript behind driver/cpu/imports.hpp, which says what each function does. */
import { type BuildResult, EXTENSIONS, IMAGE_FORMATS, type Kernel } from "../compiler/contract.ts";
import { compileModule, scratchBytes } from "../compiler/instance.ts";
import { DeviceMemory } from "./memory.ts";
import { Pool } from "./pool.ts";

/** `unavailable` says that the compiler could not be had, so the same request may succeed later. */
export type Answer = BuildResult & { unavailable?: boolean };

export interface DeviceSurroundings {
  /** PageCL's version. */
  version: string;
  /** Whether the device's memory can be shared with the `helpers`, which are threads that run `help`. */
  shared: boolean;
  helpers: MessagePort[];
  /** The memory of the driver's own module. */
  heap(): Uint8Array;
  /** Takes a `BuildRequest` as JSON. */
  compile(request: string): Promise<Answer>;
  /** A build that has had to wait for `compile` can be tried again. */
  onAnswer(): void;
}

interface Ready {
  json: Uint8Array;
  module?: WebAssembly.Module;
  kernels: Kernel[];
}

/** The places of `localSize` and `arguments` in a `PageclLaunch`. */
const [LOCAL_SIZE_AT, ARGUMENTS_AT] = [28, 40];

export function createDevice({ version, shared, helpers, heap, compile, onAnswer }: DeviceSurroundings) {
  const device = new DeviceMemory(shared);
  const pool = new Pool(device.memory, helpers);
  /** An answer that is still awaited is null. */
  const answers = new Map<string, Ready | null>();
  let found: Ready | null | undefined;
  let launched: Kernel | undefined;

  async function prepare(request: string): Promise<Ready> {
    const ready = (answer: Answer, module?: WebAssembly.Module): Ready => {
      const json = JSON.stringify(answer, (key, value) => (key === "wasm" ? undefined : value));
      return { json: new TextEncoder().encode(json), module, kernels: answer.executable?.kernels ?? [] };
    };
    const answer = await compile(request);
    try {
      return ready(answer, answer.executable && (await compileModule(answer.executable, shared)));
    } catch (error) {
      return ready({ ok: false, log: `error: the browser refused the compiled program: ${error}\n` });
    }
  }

  function blamingKernel<Result>(action: () => Result): Result {
    try {
      return action();
    } catch (error) {
      throw new Error(`the kernel "${launched?.name}" crashed. ${(error as Error).message}`);
    }
  }

  const imports = {
    grow: (bytes: number): boolean => device.grow(bytes),
    write: (to: number, from: number, bytes: number): void => device.bytes.set(heap().subarray(from, from + bytes), to),
    read: (to: number, from: number, bytes: number): void => heap().set(device.bytes.subarray(from, from + bytes), to),
    copy: (to: number, from: number, bytes: number): void => void device.bytes.copyWithin(to, from, from + bytes),
    repeat: (address: number, patternBytes: number, bytes: number): void => device.repeat(address, patternBytes, bytes),

    findAnswer(pointer: number, bytes: number): number {
      const request = new TextDecoder().decode(heap().subarray(pointer, pointer + bytes));
      if (!answers.has(request)) {
        answers.set(request, null);
        void prepare(request).then((ready) => {
          if (answers.has(request)) answers.set(request, ready);
          onAnswer();
        });
      }
      found = answers.get(request);
      return found?.json.length ?? 0;
    },
    copyAnswer: (pointer: number): void => heap().set((found as Ready).json, pointer),
    loadProgram(staticAddress: number): number {
      const { module, kernels } = found as Required<Ready>;
      return pool.load({ module, kernels, staticAddress });
    },
    dropProgram: (program: number): void => pool.drop(program),
    forgetAnswers: (): void => answers.clear(),

    scratchBytes(program: number, index: number, record: number): number {
      const kernel = pool.kernel(program, index);
      launched = kernel;
      const view = new DataView(device.bytes.buffer);
      const word = (address: number): number => view.getUint32(address, true);
      const items = word(record + LOCAL_SIZE_AT) * word(record + LOCAL_SIZE_AT + 4) * word(record + LOCAL_SIZE_AT + 8);
      const locals = kernel.parameters.filter(({ kind }) => kind === "local");
      const localSizes = locals.map(({ offset }) => word(word(record + ARGUMENTS_AT) + offset));
      return blamingKernel(() => scratchBytes(kernel, items, localSizes));
    },
    startLaunch(
      program: number,
      kernel: number,
      record: number,
      groups: number,
      scratch: number,
      stride: number,
      threads: number,
    ): void {
      pool.start({ program, kernel, record, groups, scratch, stride, threads });
    },
    continueLaunch: (): boolean => blamingKernel(() => pool.work()),
  };

  return {
    imports,
    isCompiling: (): boolean => answers.size > 0,
    /** What `driver::start` takes. */
    facts: {
      version,
      threads: helpers.length + 1,
      memoryBytes: device.limit,
      // Browsers coarsen their clocks, by less on an isolated page.
      timerNanoseconds: shared ? 20_000 : 1_000_000,
      extensions: EXTENSIONS.join(" "),
      formats: IMAGE_FORMATS,
    },
  };
}

/** The JavaScript behind driver/cpu/imports.hpp, which says what each function does. */
import { type Device, timerNanoseconds } from "../api/device.ts";
import { EXTENSIONS, type Kernel } from "../compiler/contract.ts";
import { compileModule, scratchBytes } from "../compiler/instance.ts";
import { DeviceMemory } from "./memory.ts";
import { Pool } from "./pool.ts";

/** The places of `localSize` and `arguments` in a `PageclLaunch`. */
const [LOCAL_SIZE_AT, ARGUMENTS_AT] = [28, 40];

/** `shared` says whether the device's memory can be shared with the `helpers`, which are threads that run `help`. */
export function createCpu(heap: () => Uint8Array, shared: boolean, helpers: MessagePort[]): Device {
  const device = new DeviceMemory(shared);
  const pool = new Pool(device.memory, helpers);
  let launched: Kernel | undefined;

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
    dropProgram: (program: number): void => pool.drop(program),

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
    isWaiting: () => false,
    async prepare(compile) {
      const answer = await compile();
      if (!answer.executable) return { answer };
      const { kernels } = answer.executable;
      const module = await compileModule(answer.executable, shared);
      return { answer, load: (staticAddress) => pool.load({ module, kernels, staticAddress }) };
    },
    facts: {
      target: "cpu",
      name: "Built-in CPU",
      extensions: EXTENSIONS.cpu.join(" "),
      units: helpers.length + 1,
      memoryBytes: device.limit,
      localBytes: 256 * 2 ** 10,
      mostItemsInGroup: 1024,
      lanes: 4,
      printBytes: 4 * 2 ** 20,
      timerNanoseconds: timerNanoseconds(shared),
    },
  };
}

/** The JavaScript behind driver/webgpu/imports.hpp, which says what each function does. */
import type { Picture } from "../../client/wire/pictures.ts";
import type { Answer, Device, Facts } from "../api/device.ts";
import { factsOf, openDevice } from "./adapter.ts";
import MOVE from "./move.wgsl";
import { Order } from "./order.ts";
import { Painter } from "./painter.ts";
import { Recorder } from "./recorder.ts";
import { fuses, Shader } from "./shaders.ts";

export class Gpu implements Device {
  readonly facts: Facts;
  private readonly order = new Order((error) => this.fail(error.message));
  /** The browser is asked for the device only when it is first used. */
  private opening: Promise<void> | undefined;
  private recorder!: Recorder;
  private move!: Shader;
  private painter: Painter | undefined;
  private fuses = false;
  /** Each program's shaders, by its number. */
  private readonly programs = new Map<number, Shader[]>();
  private lastNumber = 0;
  private chosen!: () => GPUComputePipeline | Promise<GPUComputePipeline>;
  private flushed = 0;
  private reached = 0;
  private progress: Promise<unknown> = Promise.resolve();
  private fault: Error | undefined;

  /** `onProgress` must lead to a turn of the session. */
  constructor(
    private readonly adapter: GPUAdapter,
    private readonly heap: () => Uint8Array,
    isolated: boolean,
    private readonly onProgress: () => void,
    private readonly onBitmap: (id: number, bitmap: ImageBitmap) => void,
  ) {
    this.facts = factsOf(adapter, isolated);
  }

  readonly imports = {
    grow: (bytes: number): void => {
      void this.open();
      this.order.add(() => (bytes > this.recorder.memory.size ? this.grow(bytes) : undefined));
    },
    write: (address: number, pointer: number, size: number): void => {
      const bytes = this.bytesAt(pointer, size);
      this.order.add(() => this.recorder.write(address, bytes));
    },
    clear: (address: number, bytes: number): void => this.order.add(() => this.recorder.clear(address, bytes)),
    read: (pointer: number, address: number, size: number): void =>
      this.order.add(() => this.recorder.read(address, size, (bytes) => this.heap().set(bytes, pointer))),
    draw: (address: number, pointer: number, size: number): void => {
      const picture: Picture = JSON.parse(new TextDecoder().decode(this.bytesAt(pointer, size)));
      this.order.add(() => {
        this.painter ??= new Painter(this.recorder);
        this.onBitmap(picture.id, this.painter.draw(address, picture));
      });
    },

    choose: (
      program: number,
      kernel: number,
      SIZE_X: number,
      SIZE_Y: number,
      SIZE_Z: number,
      LOCAL_WORDS: number,
    ): void => {
      if (program === 0) {
        this.chosen = () => this.move.pipeline({ SIZE_X });
        return;
      }
      const shader = this.programs.get(program)?.[kernel] as Shader;
      this.chosen = () => shader.pipeline({ SIZE_X, SIZE_Y, SIZE_Z, LOCAL_WORDS, FUSES: Number(this.fuses) });
      // The pipelines of waiting launches are made side by side. A failure is reported when its launch's turn comes.
      if (this.order.isHeld) Promise.resolve(this.chosen()).catch(() => {});
    },
    dispatch: (pointer: number, size: number, x: number, y: number, z: number): void => {
      const { chosen } = this;
      const uniform = this.bytesAt(pointer, size);
      this.order.add(() => {
        const pipeline = chosen();
        if (!(pipeline instanceof Promise)) return this.recorder.dispatch(pipeline, uniform, x, y, z);
        const kept = uniform.slice();
        return pipeline.then((made) => this.recorder.dispatch(made, kept, x, y, z));
      });
    },
    dropProgram: (program: number): void => void this.programs.delete(program),

    flush: (mark: number): void => {
      this.flushed = mark;
      void this.open();
      this.order.add(() => {
        this.progress = Promise.all([this.progress, this.recorder.finish()]).then(
          () => this.reach(mark),
          (error) => this.failLater(error),
        );
      });
    },
    reached: (): number => {
      if (this.fault) throw this.fault;
      return this.reached;
    },
  };

  isWaiting(): boolean {
    return this.reached < this.flushed;
  }

  /** A kernel whose barriers the browser refuses is compiled again, in the form that needs none. */
  readonly prepare: Device["prepare"] = async (compile) => {
    const [first] = await Promise.all([compile(), this.open()]);
    if (this.fault) throw this.fault;
    let [answer, shaders, refused] = await this.shadersOf(first);
    if (refused.size > 0)
      [answer, shaders, refused] = await this.shadersOf(await compile({ plainKernels: [...refused.keys()] }));
    for (const [name, reason] of refused) throw new Error(`in the kernel "${name}": ${reason}`);
    return {
      answer,
      load: () => {
        this.programs.set(++this.lastNumber, shaders);
        return this.lastNumber;
      },
    };
  };

  private async shadersOf(answer: Answer): Promise<[Answer, Shader[], Map<string, string>]> {
    const shaders = answer.executable?.kernels.map((kernel) => Shader.of(this.recorder, kernel)) ?? [];
    const refused = new Map<string, string>();
    for (const shader of shaders) {
      const reason = await shader.refusal;
      if (reason !== undefined) refused.set(shader.name, reason);
    }
    return [answer, shaders, refused];
  }

  /** Work that has to wait needs a copy. */
  private bytesAt(pointer: number, size: number): Uint8Array {
    const bytes = this.heap().subarray(pointer, pointer + size);
    return this.order.isHeld ? bytes.slice() : bytes;
  }

  private open(): Promise<void> {
    if (!this.opening) {
      const started = this.start();
      this.order.add(() => started);
      this.opening = started.catch(() => {});
    }
    return this.opening;
  }

  private async start(): Promise<void> {
    const device = await openDevice(this.adapter).catch((error: Error) => {
      throw new Error(`the built-in GPU did not start: ${error.message}`);
    });
    void device.lost.then(({ message }) =>
      this.fail(`the browser lost the GPU, perhaps to a kernel that ran too long: ${message}`),
    );
    device.onuncapturederror = ({ error }) => this.fail(`WebGPU failed: ${error.message}`);
    this.recorder = new Recorder(device);
    this.move = new Shader(this.recorder, "move", MOVE);
    this.fuses = await fuses(this.recorder);
  }

  private async grow(bytes: number): Promise<void> {
    // Growing copies all the memory, so it is done by doubling.
    const ample = Math.min(Math.max(bytes, 2 * this.recorder.memory.size), this.facts.memoryBytes);
    if ((await this.recorder.resize(ample)) || (await this.recorder.resize(bytes))) return;
    throw new Error(
      `the GPU has no room for ${bytes} bytes. Use less memory, close other tabs, or open the CPU device`,
    );
  }

  private reach(mark: number): void {
    this.reached = mark;
    this.onProgress();
  }

  /** A lost device also rejects what was pending, and its own message says more. */
  private failLater(error: Error): void {
    setTimeout(() => this.fail(`WebGPU failed: ${error.message}`));
  }

  private fail(message: string): void {
    this.fault ??= new Error(message);
    this.onProgress();
  }
}

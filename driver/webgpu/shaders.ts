/** Shaders, and their pipelines. WebGPU fixes a group's size and its local memory when it makes a pipeline. */
import type { Kernel } from "../compiler/contract.ts";
import PRELUDE from "./prelude.wgsl";
import type { Recorder } from "./recorder.ts";

/** `(1 + 2^-20) * (1 - 2^-20) - 1` is 0 if the product is rounded. The operands are in memory, and the sum replaces one. */
const PROBE = `@group(0) @binding(0) var<storage, read_write> x: array<f32>;
@compute @workgroup_size(1) fn main() { x[0] = fma(x[0], x[1], x[2]); }`;

export class Shader {
  readonly module: GPUShaderModule;
  /** The browser's reason, if it refuses the shader. */
  readonly refusal: Promise<string | undefined>;
  private readonly pipelines = new Map<string, GPUComputePipeline | Promise<GPUComputePipeline>>();

  constructor(
    private readonly recorder: Recorder,
    readonly name: string,
    code: string,
  ) {
    recorder.device.pushErrorScope("validation");
    this.module = recorder.device.createShaderModule({ label: name, code });
    this.refusal = recorder.device.popErrorScope().then((error) => error?.message.split("\n")[0]);
  }

  static of(recorder: Recorder, { name, shader }: Kernel): Shader {
    return new Shader(recorder, name, PRELUDE + shader);
  }

  /** A Promise only until the pipeline is made. */
  pipeline(constants: Record<string, number>): GPUComputePipeline | Promise<GPUComputePipeline> {
    const key = Object.values(constants).join();
    const pipeline = this.pipelines.get(key) ?? this.create(key, constants);
    this.pipelines.set(key, pipeline);
    return pipeline;
  }

  private async create(key: string, constants: Record<string, number>): Promise<GPUComputePipeline> {
    const { device, layout } = this.recorder;
    try {
      const pipeline = await device.createComputePipelineAsync({ layout, compute: { module: this.module, constants } });
      this.pipelines.set(key, pipeline);
      return pipeline;
    } catch (error) {
      throw new Error(`the browser refused the shader of the kernel "${this.name}": ${(error as Error).message}`);
    }
  }
}

/** Whether this GPU rounds `fma` only once, which WGSL does not promise. It uses the unused memory at address 0. */
export async function fuses(recorder: Recorder): Promise<boolean> {
  const operands = Float32Array.of(1 + 2 ** -20, 1 - 2 ** -20, -1);
  recorder.write(0, new Uint8Array(operands.buffer));
  recorder.dispatch(await new Shader(recorder, "fma", PROBE).pipeline({}), new Uint8Array(), 1, 1, 1);
  recorder.read(0, 4, (bytes) => new Uint8Array(operands.buffer).set(bytes));
  recorder.clear(0, operands.byteLength);
  await recorder.finish();
  return operands[0] !== 0;
}

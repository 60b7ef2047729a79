/** Makes bitmaps of the device's memory. They stay on the GPU, and the page draws them on its canvas. */
import { DRAWN_KINDS, type Picture } from "../../client/wire/pictures.ts";
import DRAW from "./draw.wgsl";
import type { Recorder } from "./recorder.ts";

/** The places in `Picture` of `draw.wgsl`, in words. */
const [RANGE_AT, PALETTE_AT, WORDS] = [6, 10, 266];
const GROUP = 64;

export class Painter {
  private readonly canvas = new OffscreenCanvas(1, 1);
  private readonly context = this.canvas.getContext("webgpu") as GPUCanvasContext;
  private readonly description: GPUBuffer;
  private readonly measure: GPUComputePipeline;
  private readonly paint: GPUComputePipeline;

  constructor(private readonly recorder: Recorder) {
    const { device } = recorder;
    this.context.configure({
      device,
      format: "rgba8unorm",
      usage: GPUTextureUsage.STORAGE_BINDING,
      alphaMode: "premultiplied",
    });
    this.description = device.createBuffer({
      size: 4 * WORDS,
      usage: GPUBufferUsage.STORAGE | GPUBufferUsage.COPY_DST,
    });
    const module = device.createShaderModule({ code: DRAW });
    const pipelineOf = (entryPoint: string) =>
      device.createComputePipeline({ layout: "auto", compute: { module, entryPoint } });
    this.measure = pipelineOf("measure");
    this.paint = pipelineOf("paint");
  }

  draw(address: number, { kind, width, height, palette, range }: Picture): ImageBitmap {
    const { canvas, recorder, description } = this;
    const words = new Uint32Array(WORDS);
    words.set([address, DRAWN_KINDS.indexOf(kind), width, height, Number(Boolean(palette)), Number(Boolean(range))]);
    new Float32Array(words.buffer).set(range ?? [], RANGE_AT);
    words.set(palette ?? [], PALETTE_AT);
    recorder.device.queue.writeBuffer(description, 0, words);
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });

    const pass = recorder.commands().beginComputePass();
    const dispatch = (pipeline: GPUComputePipeline, rows: number, ...more: GPUBindingResource[]): void => {
      const resources = [{ buffer: recorder.memory }, { buffer: description }, ...more];
      const entries = resources.map((resource, binding) => ({ binding, resource }));
      pass.setPipeline(pipeline);
      pass.setBindGroup(0, recorder.device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries }));
      pass.dispatchWorkgroups(Math.ceil(width / GROUP), rows);
    };
    if (palette && !range) dispatch(this.measure, GROUP);
    dispatch(this.paint, height, this.context.getCurrentTexture().createView());
    pass.end();
    recorder.submit();
    return canvas.transferToImageBitmap();
  }
}

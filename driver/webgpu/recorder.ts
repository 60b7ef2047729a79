/** Records work on the device's one buffer, and submits it in batches. */

/** The size of `launch` in `prelude.wgsl`. */
const UNIFORM_BYTES = 264 * 16;
const UNIFORM_ALIGNMENT = 256;
/** A batch is submitted once its uniforms take this much, so that the GPU starts while more are recorded. */
const BATCH_BYTES = 16 * UNIFORM_ALIGNMENT;
const LEAST_MEMORY = 2 ** 22;
/** Buffers for reading back are kept up to this size in all. */
const MOST_SPARE_BYTES = 2 ** 26;

export class Recorder {
  readonly layout: GPUPipelineLayout;
  memory: GPUBuffer;
  private readonly bindings: GPUBindGroupLayout;
  private readonly uniforms: GPUBuffer;
  private readonly unsent = new Uint8Array(BATCH_BYTES + UNIFORM_BYTES);
  private unsentBytes = 0;
  private group: GPUBindGroup;
  private encoder: GPUCommandEncoder | undefined;
  private pass: GPUComputePassEncoder | undefined;
  private readonly spare: GPUBuffer[] = [];
  /** What maps the buffers of this batch's reads, once it is submitted. */
  private reads: (() => Promise<void>)[] = [];
  private landings: Promise<void>[] = [];

  constructor(readonly device: GPUDevice) {
    const visibility = GPUShaderStage.COMPUTE;
    this.bindings = device.createBindGroupLayout({
      entries: [
        { binding: 0, visibility, buffer: { type: "storage" } },
        { binding: 1, visibility, buffer: { type: "uniform", hasDynamicOffset: true } },
      ],
    });
    this.layout = device.createPipelineLayout({ bindGroupLayouts: [this.bindings] });
    const usage = GPUBufferUsage.UNIFORM | GPUBufferUsage.COPY_DST;
    this.uniforms = device.createBuffer({ size: this.unsent.length, usage });
    this.memory = this.createMemory(LEAST_MEMORY);
    this.group = this.bind();
  }

  /** Moves the memory to a buffer of `bytes`. Resolves to false if the GPU has no room for that. */
  async resize(bytes: number): Promise<boolean> {
    this.device.pushErrorScope("out-of-memory");
    const larger = this.createMemory(bytes);
    if (await this.device.popErrorScope()) return false;
    this.commands().copyBufferToBuffer(this.memory, 0, larger, 0, this.memory.size);
    this.submit();
    this.memory.destroy();
    this.memory = larger;
    this.group = this.bind();
    return true;
  }

  write(address: number, bytes: Uint8Array): void {
    this.submit();
    this.device.queue.writeBuffer(this.memory, address, bytes as Uint8Array<ArrayBuffer>);
  }

  clear(address: number, bytes: number): void {
    this.commands().clearBuffer(this.memory, address, bytes);
  }

  /** `take` must copy the bytes. */
  read(address: number, bytes: number, take: (bytes: Uint8Array) => void): void {
    const skipped = address % 4;
    const size = Math.ceil((skipped + bytes) / 4) * 4;
    const buffer = this.landingFor(size);
    this.commands().copyBufferToBuffer(this.memory, address - skipped, buffer, 0, size);
    this.reads.push(async () => {
      await buffer.mapAsync(GPUMapMode.READ, 0, size);
      take(new Uint8Array(buffer.getMappedRange(0, size), skipped, bytes));
      buffer.unmap();
      this.spare.push(buffer);
      while (this.spare.reduce((sum, { size }) => sum + size, 0) > MOST_SPARE_BYTES) this.spare.shift()?.destroy();
    });
  }

  dispatch(pipeline: GPUComputePipeline, uniform: Uint8Array, x: number, y: number, z: number): void {
    if (this.unsentBytes > BATCH_BYTES) this.submit();
    this.unsent.set(uniform, this.unsentBytes);
    this.pass ??= this.commands().beginComputePass();
    this.pass.setPipeline(pipeline);
    this.pass.setBindGroup(0, this.group, [this.unsentBytes]);
    this.pass.dispatchWorkgroups(x, y, z);
    this.unsentBytes += Math.ceil(uniform.length / UNIFORM_ALIGNMENT) * UNIFORM_ALIGNMENT;
  }

  /** Resolves when all the work so far is done, and its reads have been taken. */
  async finish(): Promise<void> {
    // A read lands only when its whole batch is done.
    const endsWithRead = this.reads.length > 0;
    this.submit();
    await Promise.all([...this.landings.splice(0), endsWithRead || this.device.queue.onSubmittedWorkDone()]);
  }

  /** The batch's encoder, outside any pass. */
  commands(): GPUCommandEncoder {
    this.pass?.end();
    this.pass = undefined;
    this.encoder ??= this.device.createCommandEncoder();
    return this.encoder;
  }

  submit(): void {
    if (!this.encoder) return;
    const { queue } = this.device;
    if (this.unsentBytes > 0)
      queue.writeBuffer(this.uniforms, 0, this.unsent, 0, Math.min(this.unsentBytes, this.unsent.length));
    queue.submit([this.commands().finish()]);
    this.encoder = undefined;
    this.unsentBytes = 0;
    this.landings.push(...this.reads.splice(0).map((read) => read()));
  }

  private landingFor(bytes: number): GPUBuffer {
    const size = 2 ** Math.ceil(Math.log2(Math.max(bytes, UNIFORM_ALIGNMENT)));
    const at = this.spare.findIndex((buffer) => buffer.size === size);
    const [kept] = at < 0 ? [] : this.spare.splice(at, 1);
    return kept ?? this.device.createBuffer({ size, usage: GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST });
  }

  private createMemory(size: number): GPUBuffer {
    const usage = GPUBufferUsage.STORAGE | GPUBufferUsage.COPY_SRC | GPUBufferUsage.COPY_DST;
    return this.device.createBuffer({ size, usage });
  }

  private bind(): GPUBindGroup {
    return this.device.createBindGroup({
      layout: this.bindings,
      entries: [
        { binding: 0, resource: { buffer: this.memory } },
        { binding: 1, resource: { buffer: this.uniforms, size: UNIFORM_BYTES } },
      ],
    });
  }
}

/** One device with one queue, and the choice of that device. */

import { allocate, type TypedArrayConstructor } from "../calls/arrays.ts";
import { postingCalls, rejectingCalls } from "../calls/bindings.ts";
import type { Client } from "../calls/client.ts";
import type { DeviceDescription } from "../calls/descriptions.ts";
import { describe } from "../calls/handlers/platforms.ts";
import type { CLCommandQueue, CLContext, CLEvent, CLSampler } from "../calls/handles.ts";
import { requireLive, size } from "../calls/marshal.ts";
import { HOST_ARRAYS } from "../calls/transfer/borrowing.ts";
import { fail, show } from "../session/errors.ts";
import { toPromise } from "../session/pending.ts";
import type { Session } from "../session/session.ts";
import { pageSharesMemory } from "../wire/frames.ts";
import * as C from "../wire/generated/constants.ts";
import { createBuffer, reserveBuffer } from "./buffer.ts";
import { createImage } from "./image.ts";
import { Order } from "./order.ts";
import { buildProgram } from "./program.ts";
import { abortable, free, Resource, requireOptions, type Scope, WeakBag } from "./scope.ts";
import type * as Public from "./types.ts";

const ADDRESSING = {
  none: C.CL_ADDRESS_NONE,
  clamp: C.CL_ADDRESS_CLAMP,
  clampToEdge: C.CL_ADDRESS_CLAMP_TO_EDGE,
  repeat: C.CL_ADDRESS_REPEAT,
  mirroredRepeat: C.CL_ADDRESS_MIRRORED_REPEAT,
};
const FILTERS = { nearest: C.CL_FILTER_NEAREST, linear: C.CL_FILTER_LINEAR };
const TYPE_RANKS = { gpu: 3, accelerator: 2, cpu: 1, custom: 0 };

function lookUp(table: Record<string, number>, name: string, key: string): number {
  return Object.hasOwn(table, key)
    ? (table[key] as number)
    : fail(C.CL_INVALID_VALUE, `${name} must be one of ${Object.keys(table).join(", ")}, not ${show(key)}`);
}

class Gpu extends Resource implements Public.Gpu {
  readonly device: DeviceDescription;
  readonly context: CLContext;
  readonly queue: CLCommandQueue;
  readonly #scope: Scope;

  constructor(
    scope: Scope,
    readonly cl: Public.CL,
  ) {
    super();
    this.#scope = scope;
    this.device = scope.device;
    this.context = scope.context;
    this.queue = scope.queue;
  }

  build<Name extends string>(source: string, options: Public.BuildOptions = {}): Promise<Public.Program<Name>> {
    return abortable(options, ["defines", "headers", "options"], () =>
      buildProgram<Name>(this.#scope, source, options),
    );
  }

  // The overloads of the public interface say what these two give.
  buffer(source: unknown, second?: unknown): never {
    return createBuffer(this.#scope, source, second) as never;
  }

  reserve(bytes: number): Promise<Public.GpuBuffer<Uint8Array>> {
    return abortable({}, [], () => reserveBuffer(this.#scope, bytes)) as never;
  }

  inTurn<Result>(work: (turn: Public.Turn) => Promise<Result>): Promise<Result> {
    return this.#scope.order.inTurn(work);
  }

  image(source: unknown, second?: unknown, third?: unknown): never {
    return createImage(this.#scope, source, second, third) as never;
  }

  hostArray<Kind extends TypedArrayConstructor>(kind: Kind, length: number): Public.HostArray<Kind> {
    if (!kind?.BYTES_PER_ELEMENT)
      fail(C.CL_INVALID_VALUE, `hostArray() takes a kind such as Float32Array, not ${show(kind)}`);
    const bytes = size(length, "length") * kind.BYTES_PER_ELEMENT;
    const array: Public.HostArray<Kind> = pageSharesMemory()
      ? Reflect.construct(kind, [new SharedArrayBuffer(bytes)])
      : allocate(kind, length);
    HOST_ARRAYS.add(array.buffer);
    return array;
  }

  sampler(options: Public.SamplerOptions = {}): CLSampler {
    requireOptions(options, ["normalized", "addressing", "filter"]);
    const { normalized = false, addressing = "clampToEdge", filter = "nearest" } = options;
    const modes = [lookUp(ADDRESSING, "addressing", addressing), lookUp(FILTERS, "filter", filter)] as const;
    return this.#scope.owned.add(this.#scope.post.clCreateSampler(this.context, normalized, ...modes));
  }

  local(bytes: number): Public.LocalMemory {
    return { localBytes: size(bytes, "bytes") };
  }

  async finish(options?: Public.WaitOptions): Promise<void> {
    await abortable(options, [], () => this.#scope.wait.clFinish(this.queue));
  }

  async time<Result>(work: () => Result | Promise<Result>): Promise<Public.Timed<Result>> {
    const before = await this.#meter("startMeter");
    const start = performance.now();
    let result: Result;
    try {
      result = await work();
    } catch (error) {
      await this.#meter("stopMeter").catch(() => {});
      throw error;
    }
    // The meter must stop even if a launch has failed, which the wait after it then reports.
    const [after] = await Promise.all([this.#meter("stopMeter"), this.finish()]);
    return {
      kernel: after.kernel - before.kernel,
      copy: after.copy - before.copy,
      total: performance.now() - start,
      result,
    };
  }

  async profile<Result>(work: () => Result | Promise<Result>): Promise<Public.Profiled<Result>> {
    const { profiles, wait } = this.#scope;
    const launches: [string, CLEvent][] = [];
    profiles.add(launches);
    const timed = await this.time(work).finally(() => profiles.delete(launches));
    const kernels: Record<string, Public.KernelTime> = Object.create(null);
    const measure = async ([name, event]: [string, CLEvent]): Promise<void> => {
      kernels[name] ??= { time: 0, launches: 0 };
      const total = kernels[name];
      const start = await wait.clGetEventProfilingInfo(event, C.CL_PROFILING_COMMAND_START);
      const end = await wait.clGetEventProfilingInfo(event, C.CL_PROFILING_COMMAND_END);
      total.time += (end - start) / 1e6;
      total.launches++;
    };
    await abortable({}, [], () => Promise.all(launches.map(measure)));
    return { ...timed, kernels };
  }

  dispose(): void {
    for (const handle of [...this.#scope.owned, this.queue, this.context]) free(handle);
  }

  #meter(name: "startMeter" | "stopMeter"): Promise<Public.DeviceTimes> {
    const { client, order } = this.#scope;
    return order.wait(() => {
      requireLive(client, this.queue, "the Gpu", C.CL_INVALID_COMMAND_QUEUE);
      const reading = client.session.ask<Public.DeviceTimes>([name, this.queue], { quiet: true });
      client.session.pump();
      return reading.promise();
    });
  }
}

export async function listDevices(client: Client): Promise<DeviceDescription[]> {
  const listed = describe(client);
  client.session.pump();
  return [...(await toPromise(listed)).devices];
}

/**
 * Makers count compute units differently, and Intel's integrated graphics has four times as many as a much faster card.
 * So compute units decide only among devices of one type. Oclgrind, a simulator that calls itself every type, comes
 * last. A GPU that the browser imitates comes after the CPU.
 */
export function merit({ platform, type, integrated, software, computeUnits, clockMHz }: DeviceDescription): number {
  const rank = TYPE_RANKS[software ? "cpu" : type] - (integrated || software ? 0.5 : 0);
  return platform === "Oclgrind" ? 0 : rank * 1e9 + computeUnits * clockMHz;
}

/** At emulated doubles, a core of the CPU does about as much as this many compute units. */
const UNITS_FOR_A_CORE = 16;

function isOutdoneAtDoubles({ fp64Emulated, computeUnits }: DeviceDescription, devices: DeviceDescription[]): boolean {
  return fp64Emulated && devices.some((it) => it.type === "cpu" && it.computeUnits * UNITS_FOR_A_CORE >= computeUnits);
}

function choose(
  devices: DeviceDescription[],
  { type, fp64, device }: Public.OpenOptions,
  session: Session,
): DeviceDescription {
  if (type !== undefined) lookUp(TYPE_RANKS, "type", type);
  // A description outlives its session, and its index stays true.
  const wanted = typeof device === "object" && device !== null && "index" in device ? device.index : device;
  const meritOf = (it: DeviceDescription): number => (fp64 && isOutdoneAtDoubles(it, devices) ? 0 : merit(it));
  const [best] = devices
    .filter((it) => wanted == null || wanted === it.index || wanted === it.handle)
    .filter((it) => (!type || it.type === type) && (!fp64 || it.fp64))
    .sort((a, b) => meritOf(b) - meritOf(a));
  const asked = [type && `type ${type}`, fp64 && "doubles", wanted != null && `device ${show(wanted)}`].filter(Boolean);
  const present = devices.map((it) => `device ${it.index}: ${it.name} (${it.type}${it.fp64 ? ", doubles" : ""})`);
  return (
    best ??
    fail(
      C.CL_DEVICE_NOT_FOUND,
      `no device matches ${asked.join(" and ") || "at all"}. This machine has ${present.join("; ") || `none; ${session.link.advice.noDevice}`}. ${session.driverFaults}`.trim(),
    )
  );
}

/** `entry` is the entry of `cl.devices()` that `options.device` means, if that is known. */
export async function openGpu(
  client: Client,
  cl: Public.CL,
  options: Public.OpenOptions,
  entry?: DeviceDescription,
): Promise<Public.Gpu> {
  const wait = rejectingCalls(client);
  const here = entry ? { ...options, device: entry.indexOnMachine < 0 ? undefined : entry.indexOnMachine } : options;
  // The shared file is set up while the driver starts.
  const chosen = choose(await listDevices(client), client.check ? {} : here, client.session);
  const isRenumbered = entry && !client.check && entry.index !== chosen.index;
  const device = isRenumbered ? Object.freeze({ ...chosen, index: entry.index }) : chosen;
  const context = await wait.clCreateContext(null, [device.handle]);
  const [queue, alignmentBits] = await Promise.all([
    wait.clCreateCommandQueue(context, device.handle, C.CL_QUEUE_PROFILING_ENABLE),
    wait.clGetDeviceInfo(device.handle, C.CL_DEVICE_MEM_BASE_ADDR_ALIGN),
    cl.ready(),
  ]);
  const order = new Order();
  return new Gpu(
    {
      client,
      device,
      context,
      queue,
      wait: order.waiting(wait),
      post: order.posting(postingCalls(client)),
      order,
      owned: new WeakBag(),
      alignment: alignmentBits / 8,
      profiles: new Set(),
    },
    cl,
  ) as Public.Gpu;
}

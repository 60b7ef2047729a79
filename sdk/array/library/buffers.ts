/** Copies between arrays and plain buffers. */
import type { GpuBuffer, Kernel, KernelArgument, TypedArray } from "../../core/index.ts";
import { arrayKind, type DType } from "../dtype.ts";
import { ceilDivide, define } from "../engine/device.ts";
import { type Shape, showShape } from "../layout.ts";
import type { NDArray } from "../ndarray.ts";
import { launchWith } from "../np/launch.ts";
import { dtypeOfValues } from "../ops/create.ts";
import { describe } from "../options.ts";
import type { DTypeOfValues, Values } from "../types.ts";
import { isComplex, type Kit, typed } from "./kit.ts";
import transferSource from "./transfer.cl";

/** A slice has none unless it starts at a multiple of the device's alignment. */
function hasHandle(buffer: GpuBuffer): boolean {
  try {
    return Boolean(buffer.handle);
  } catch {
    return false;
  }
}

export function buffers({ np, own, bridge }: Kit) {
  const { device } = bridge.engine;
  const { gpu } = device;

  /** Copies between an array and a plain buffer on the device, in the order of the page's calls. */
  function transfer(a: NDArray, buffer: GpuBuffer, direction: "in" | "out"): void {
    if (a.size === 0) return;
    using staged = hasHandle(buffer) ? undefined : (gpu.buffer(arrayKind(a.dtype), buffer.length) as GpuBuffer);
    if (staged && direction === "in") buffer.copyTo(staged);
    const ends = direction === "in" ? [staged ?? buffer, a] : [a, staged ?? buffer];
    const { length } = buffer;
    const bits = { 1: "uchar", 2: "ushort", 4: "uint" }[buffer.byteLength / length] ?? "ulong";
    // Unlike a plain copy, a launch has a verdict, so an array never gets old values from a buffer that a failure has spoiled.
    const copy = async (values: KernelArgument[]): Promise<void> => {
      const build = device.buildOf(define({ BITS: bits }) + transferSource);
      await device.require([build]);
      const range = { global: ceilDivide(length, device.group) * device.group, local: device.group };
      await device.launchKernel(build.program?.kernels.transfer as Kernel, range, [...values, length]);
    };
    // A failure is also reported by the next wait on the array or on the buffer.
    launchWith(bridge, ends, (index) => index === 1, copy).catch(() => {});
    if (direction === "out") staged?.copyTo(buffer);
  }
  function dtypeOfBuffer(call: string, buffer: GpuBuffer): DType {
    const Kind = Object.prototype.toString.call(buffer) === "[object GpuBuffer]" && Reflect.get(buffer, "kind");
    if (typeof Kind === "function") return dtypeOfValues(new Kind());
    throw new TypeError(`${call} takes a buffer of numbers from gpu.buffer(), not ${describe(buffer)}`);
  }

  return {
    /** A copy of a `gpu.buffer`, which is made on the device. */
    fromBuffer<Kind extends TypedArray>(buffer: GpuBuffer<Kind>, shape?: number | Shape): NDArray<DTypeOfValues<Kind>> {
      const dtype = dtypeOfBuffer("fromBuffer", buffer);
      const flat = np.zeros(buffer.length, { dtype });
      const shaped = np.reshape(flat, shape ?? buffer.length);
      transfer(flat, buffer, "in");
      return typed(shaped);
    },
    /** Copies an array into a `gpu.buffer` on the device, and gives that. Without one it makes a new one. */
    toBuffer<D extends DType>(a: NDArray<D>, buffer?: GpuBuffer<Values<D>>): GpuBuffer<Values<D>> {
      const Kind = arrayKind(own(a).dtype);
      const length = a.size * (isComplex(a) ? 2 : 1);
      const target = buffer ?? (gpu.buffer(Kind, length) as GpuBuffer<Values<D>>);
      if (arrayKind(dtypeOfBuffer("toBuffer", target)) !== Kind || target.length !== length) {
        throw new TypeError(
          `toBuffer: an array of ${a.dtype} and shape ${showShape(a.shape)} needs a ${Kind.name} buffer of ${length}`,
        );
      }
      transfer(a, target, "out");
      return target;
    },
  };
}

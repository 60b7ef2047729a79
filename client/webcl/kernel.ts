/** WebCLKernel. */

import type { ArgumentValue } from "../calls/descriptions.ts";
import type { CLKernel } from "../calls/handles.ts";
import type { KernelParameter } from "../calls/values.ts";
import * as CL from "../wire/generated/constants.ts";
import { tagOf, toEnum, toQuery } from "./convert.ts";
import type { Owner } from "./devices.ts";
import { Buffer, Image, Sampler } from "./memory.ts";
import { Resource, wrapperOf } from "./objects.ts";
import { calls, fail } from "./runtime.ts";

/** The arrays that can hold each built-in type. A 64-bit integer is a pair of 32-bit ones, the low one first. */
const ARRAYS: Record<string, string[]> = {
  char: ["Int8Array"],
  uchar: ["Uint8Array", "Uint8ClampedArray"],
  short: ["Int16Array"],
  ushort: ["Uint16Array"],
  int: ["Int32Array"],
  uint: ["Uint32Array"],
  long: ["Uint32Array", "Int32Array", "BigInt64Array"],
  ulong: ["Uint32Array", "BigUint64Array"],
  half: ["Uint16Array", "Float16Array"],
  float: ["Float32Array"],
  double: ["Float64Array"],
};

function wrong(parameter: KernelParameter, wanted: string, value: unknown): never {
  return fail("INVALID_ARG_VALUE", `${parameter.type} ${parameter.name} takes ${wanted}, not ${tagOf(value)}.`);
}

function toLocalSize(parameter: KernelParameter, value: unknown): number {
  const sizes = value as Uint32Array;
  if (tagOf(value) !== "Uint32Array" || sizes.length > 1) wrong(parameter, "a Uint32Array of one size", value);
  return sizes[0] || fail("INVALID_ARG_SIZE", `The local memory ${parameter.name} must have at least 1 byte.`);
}

/** Pages mix up Int32Array and Uint32Array. That does no harm while every element means the same in both. */
function differsOnlyInSign(arrays: string[], value: ArrayBufferView): boolean {
  const kinds = ["Int32Array", "Uint32Array"];
  return (
    kinds.includes(tagOf(value)) &&
    kinds.some((kind) => arrays.includes(kind)) &&
    (value as Int32Array).every((element) => (element | 0) >= 0)
  );
}

function toBytes(parameter: KernelParameter, value: unknown): ArrayBuffer {
  const arrays = ARRAYS[parameter.scalar] ?? [];
  if (!ArrayBuffer.isView(value) || !(arrays.includes(tagOf(value)) || differsOnlyInSign(arrays, value))) {
    wrong(parameter, arrays.join(" or "), value);
  }
  const { type, name, width, bytes } = parameter;
  // A vector of three has the size of one of four, and may be given as either.
  const needed = width === 3 ? (bytes / 4) * 3 : bytes;
  if (value.byteLength !== bytes && value.byteLength !== needed) {
    const { length, BYTES_PER_ELEMENT } = value as Uint8Array;
    fail("INVALID_ARG_SIZE", `${type} ${name} takes ${needed / BYTES_PER_ELEMENT} elements, not ${length}.`);
  }
  const padded = new Uint8Array(bytes);
  padded.set(new Uint8Array(value.buffer, value.byteOffset, value.byteLength));
  return padded.buffer;
}

export class Kernel extends Resource<CLKernel> {
  readonly invalid = "INVALID_KERNEL";
  protected override readonly namedFirst = Sampler;
  private readonly parameters = calls.getKernelParameters(this.handle);

  constructor(
    handle: CLKernel,
    private readonly program: { context: Owner; kernels: number },
  ) {
    super(handle, program.context);
  }

  private parameter(index: number): KernelParameter {
    const count = this.parameters.length;
    return this.parameters[index] ?? fail("INVALID_ARG_INDEX", `The index is ${index}; there are ${count} parameters.`);
  }

  getInfo(query: unknown): unknown {
    return calls.clGetKernelInfo(this.handle, toQuery(query, CL.CL_KERNEL_FUNCTION_NAME, CL.CL_KERNEL_PROGRAM));
  }

  getWorkGroupInfo(device: unknown, query: unknown): unknown {
    const handle = device == null ? null : this.program.context.toOwnDevice(device).handle;
    const name = toQuery(query, CL.CL_KERNEL_WORK_GROUP_SIZE, CL.CL_KERNEL_PRIVATE_MEM_SIZE);
    return calls.clGetKernelWorkGroupInfo(this.handle, handle, name);
  }

  getArgInfo(position: unknown): Record<string, string> {
    const index = toEnum(position);
    const { name, type, kind, scalar, width } = this.parameter(index);
    const isConstant = () =>
      calls.clGetKernelArgInfo(this.handle, index, CL.CL_KERNEL_ARG_ADDRESS_QUALIFIER) ===
      CL.CL_KERNEL_ARG_ADDRESS_CONSTANT;
    const isWritten = () =>
      calls.clGetKernelArgInfo(this.handle, index, CL.CL_KERNEL_ARG_ACCESS_QUALIFIER) ===
      CL.CL_KERNEL_ARG_ACCESS_WRITE_ONLY;
    const info = { name, typeName: type.replace(/\s*\*$/, ""), addressQualifier: "private", accessQualifier: "none" };
    if (scalar) info.typeName = width > 1 ? `${scalar}${width}` : scalar;
    if (kind === "local") info.addressQualifier = "local";
    if (kind === "buffer") info.addressQualifier = isConstant() ? "constant" : "global";
    if (kind === "image") info.accessQualifier = isWritten() ? "write_only" : "read_only";
    return info;
  }

  setArg(position: unknown, value: unknown): void {
    const index = toEnum(position);
    const parameter = this.parameter(index);
    wrapperOf(Resource, value)?.check();
    calls.clSetKernelArg(this.handle, index, toArgument(parameter, value));
  }

  protected free(): void {
    this.program.kernels--;
    calls.clReleaseKernel(this.handle);
  }
}

function toArgument(parameter: KernelParameter, value: unknown): ArgumentValue {
  switch (parameter.kind) {
    case "buffer":
      return wrapperOf(Buffer, value)?.handle ?? wrong(parameter, "a WebCLBuffer", value);
    case "image":
      return wrapperOf(Image, value)?.handle ?? wrong(parameter, "a WebCLImage", value);
    case "sampler":
      return wrapperOf(Sampler, value)?.handle ?? wrong(parameter, "a WebCLSampler", value);
    case "local":
      return toLocalSize(parameter, value);
    default:
      return toBytes(parameter, value);
  }
}

/** Kernels as functions. */
import { isHostData, isTypedArray } from "../calls/arrays.ts";
import type { ArgumentValue } from "../calls/descriptions.ts";
import { type CLKernel, CLMem } from "../calls/handles.ts";
import { describeParameter } from "../calls/kernel-values.ts";
import { SCALAR_ARRAYS } from "../calls/scalars.ts";
import type { KernelParameter } from "../calls/values.ts";
import { CLError, show } from "../session/errors.ts";
import * as C from "../wire/generated/constants.ts";
import { StructBuffer, TypedBuffer } from "./buffer.ts";
import { Memory } from "./memory.ts";
import { snapshot } from "./order.ts";
import { requireOptions, type Scope } from "./scope.ts";
import type { Struct } from "./struct.ts";
import type { Kernel, KernelArgument, LocalMemory, Range } from "./types.ts";

const RANGE = ["global", "local", "offset", "event"];
const FLOATS = ["float", "double", "half"];

/** Bytes can stand for anything, and integers for others of their size; but floats read as anything else are garbage. */
function suits(arrayName: string, scalar: string): boolean {
  const wanted = SCALAR_ARRAYS[scalar];
  if (!wanted || wanted === arrayName || arrayName.includes("8") || wanted.includes("8")) return true;
  if (scalar === "half") return arrayName === "Uint16Array";
  return (
    !FLOATS.includes(scalar) && !arrayName.startsWith("Float") && /\d+/.exec(wanted)?.[0] === /\d+/.exec(arrayName)?.[0]
  );
}

/** The structs that kernels take by value, or why their fields are not known, by the name of the type. */
type Structs = Map<string, Struct | Error>;

/** Returns the value for `clSetKernelArg`, or what is wrong with it. */
function unwrap(
  parameter: KernelParameter,
  value: KernelArgument,
  structs: Structs,
): { value: ArgumentValue } | string {
  const { kind, scalar } = parameter;
  const struct = kind === "struct" && structs.get(parameter.type);
  if (struct && !isHostData(value) && !(value instanceof Memory)) {
    if (struct instanceof Error) return `takes only its bytes: ${struct.message}`;
    return Array.isArray(value)
      ? "takes an object with its fields, or its bytes"
      : { value: struct.pack(value as object) };
  }
  if (value instanceof StructBuffer && kind === "buffer" && scalar && !scalar.endsWith("char")) {
    return `points at ${scalar}, and the buffer holds ${value.kind.name}; pass buffer.handle to reinterpret it`;
  }
  if (value instanceof TypedBuffer && kind === "buffer" && !suits(value.kind.name, scalar)) {
    return `points at ${scalar}, and the buffer holds a ${value.kind.name}; use a ${SCALAR_ARRAYS[scalar]}, or pass buffer.handle to reinterpret it`;
  }
  if (kind === "buffer" && (isTypedArray(value) || Array.isArray(value)))
    return `takes a buffer; make one with gpu.buffer()`;
  const plain = value instanceof Memory ? value.unwrapped().handle : value;
  const isLocal = typeof value === "object" && value !== null && "localBytes" in value;
  const given = plain instanceof CLMem ? (plain.image ? "image" : "buffer") : isLocal ? "local" : kind;
  if (given !== kind) return `is not ${isLocal ? "local memory" : `a place for ${show(value)}`}`;
  return { value: isLocal ? (value as LocalMemory).localBytes : (plain as ArgumentValue) };
}

const asList = (sizes: number | readonly number[]): readonly number[] => (typeof sizes === "number" ? [sizes] : sizes);

export function kernelFunction(scope: Scope, handle: CLKernel, structs: Structs): Kernel {
  const { name, parameters, maxWorkGroupSize, requiredGroup } = handle.description;
  const refuse: (code: number, detail: string) => never = (code, detail) => {
    throw new CLError(code, detail, { call: `kernel "${name}"` });
  };
  const launch = (given: Range | number | readonly number[], ...values: KernelArgument[]): void => {
    const range = (typeof given === "number" || Array.isArray(given) ? { global: given } : given) as Range | undefined;
    if (range?.global == null) {
      refuse(
        C.CL_INVALID_GLOBAL_WORK_SIZE,
        `the first argument is the range, such as { global: 1024 }, not ${show(given)}`,
      );
    }
    if (range === given) requireOptions(range, RANGE);
    if (values.length !== parameters.length) {
      const list = parameters.map((parameter) => `${parameter.type} ${parameter.name}`).join(", ");
      refuse(C.CL_INVALID_KERNEL_ARGS, `after the range it takes (${list}), and got ${values.length} values`);
    }
    parameters.forEach((parameter, index) => {
      const unwrapped = unwrap(parameter, values[index] as KernelArgument, structs);
      if (typeof unwrapped === "string")
        refuse(C.CL_INVALID_ARG_VALUE, `${describeParameter(parameter, index)} ${unwrapped}`);
      else scope.post.clSetKernelArg(handle, index, unwrapped.value);
    });
    const global = asList(range.global);
    if (global.includes?.(0)) return;
    const required = requiredGroup[0] ? requiredGroup.slice(0, global.length) : null;
    const local = range.local == null ? required : asList(range.local);
    const event = range.event ?? (scope.profiles.size > 0 ? scope.post.createEvent() : null);
    scope.post.clEnqueueNDRangeKernel(
      scope.queue,
      handle,
      global.length,
      range.offset == null ? null : asList(range.offset),
      global,
      local,
      null,
      event,
    );
    if (event) for (const launches of scope.profiles) launches.push([name, event]);
  };
  const take = (...values: KernelArgument[]): KernelArgument[] => {
    // With an empty range, a launch only checks its arguments.
    launch(0, ...values);
    return parameters.map((parameter, index) => {
      const given = values[index] as KernelArgument;
      if (parameter.kind === "local") return { localBytes: (given as LocalMemory).localBytes ?? given };
      if (parameter.kind !== "struct" && parameter.kind !== "value") return given;
      return snapshot((unwrap(parameter, given, structs) as { value: ArgumentValue }).value) as KernelArgument;
    });
  };
  Object.defineProperty(launch, "name", { value: name });
  return Object.assign(launch, { handle, parameters, maxWorkGroupSize, take });
}

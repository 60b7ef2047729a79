/** Checks a call's arguments against the types in the API description. What they mean is the host's to check. */

import { fail, show } from "../session/errors.ts";
import * as C from "../wire/generated/constants.ts";
import { isHostData } from "./arrays.ts";
import type { Client } from "./client.ts";
import {
  CLCommandQueue,
  CLContext,
  CLDevice,
  CLEvent,
  CLKernel,
  CLMem,
  CLPlatform,
  CLProgram,
  CLSampler,
  Handle,
} from "./handles.ts";

type Checker = (value: unknown, name: string, client: Client) => unknown;

/** Fails unless the handle can be used in the client's present session. */
export function requireLive(client: Client, handle: Handle, name: string, code: number): void {
  const { ref } = handle;
  if (!ref && code === C.CL_INVALID_DEVICE)
    fail(code, `${name} is on a machine that is not open; use cl.open({ device })`);
  if (!ref) fail(code, `${name} is an event that no call has filled in`);
  if (ref.session.lost) throw ref.session.lost;
  if (ref.session !== client.current) fail(code, `${name} belongs to another session`);
  if (!ref.usable) fail(code, `${name} has been released`);
}

function handle(kind: abstract new (...values: never[]) => Handle, noun: string, code: number): Checker {
  return (value, name, client) => {
    if (!(value instanceof kind)) fail(code, `${name} must be a ${noun}, not ${show(value)}`);
    const unwrapped = value.unwrapped();
    requireLive(client, unwrapped, name, code);
    return unwrapped;
  };
}

function integer(least: number, most: number): (value: unknown, name: string) => number {
  return (value, name) => {
    const number = typeof value === "bigint" ? Number(value) : value;
    if (typeof number !== "number" || !Number.isInteger(number) || number < least || number > most) {
      fail(C.CL_INVALID_VALUE, `${name} must be an integer from ${least} to ${most}, not ${show(value)}`);
    }
    return number;
  };
}

export const size = integer(0, Number.MAX_SAFE_INTEGER);
const uint = integer(0, 2 ** 32 - 1);

function isList(value: unknown): value is ArrayLike<unknown> {
  return typeof value === "object" && value !== null && "length" in value && Number.isInteger(value.length);
}

function list(element: Checker, code: number = C.CL_INVALID_VALUE): (...args: Parameters<Checker>) => unknown[] {
  const LONGEST = 16384;
  return (value, name, client) => {
    if (!isList(value)) return fail(code, `${name} must be an array, not ${show(value)}`);
    if (value.length > LONGEST) fail(C.PAGECL_LIMIT, `${name} can have ${LONGEST} elements, not ${value.length}`);
    const checked: unknown[] = [];
    for (let index = 0; index < value.length; index++) {
      try {
        checked.push(element(value[index], name, client));
      } catch (error) {
        // The element's own name is made only for the message, since launches come through here.
        element(value[index], `${name}[${index}]`, client);
        throw error;
      }
    }
    return checked;
  };
}

function must(test: (value: unknown) => boolean, noun: string): Checker {
  return (value, name) =>
    test(value) ? value : fail(C.CL_INVALID_VALUE, `${name} must be ${noun}, not ${show(value)}`);
}

/** A field whose name ends with `?` may be left out or null. */
function record(fields: Record<string, Checker>, code: number): Checker {
  return (value, name, client) => {
    if (typeof value !== "object" || value === null) {
      return fail(code, `${name} must be an object with ${Object.keys(fields).join(", ")}, not ${show(value)}`);
    }
    const entries = Object.entries(fields).map(([key, check]) => {
      const field = key.replace("?", "");
      const given: unknown = Reflect.get(value, field);
      return [field, given == null && key !== field ? undefined : check(given, `${name}.${field}`, client)];
    });
    return Object.fromEntries(entries);
  };
}

const isString = must((value) => typeof value === "string", "a string");
const string: Checker = (...args) => (isString(...args) as string).toWellFormed();
const sizes = list(size);
const platform = handle(CLPlatform, "CLPlatform", C.CL_INVALID_PLATFORM);
const mem = handle(CLMem, "CLMem", C.CL_INVALID_MEM_OBJECT);
const data = must(isHostData, "a typed array, a DataView or an ArrayBuffer");
const isMemory = (value: unknown): boolean => Object.prototype.toString.call(value) === "[object WebAssembly.Memory]";
const address = record({ memory: must(isMemory, "a WebAssembly.Memory"), offset: size }, C.CL_INVALID_VALUE);
const anyInteger = integer(Number.MIN_SAFE_INTEGER, Number.MAX_SAFE_INTEGER);
const isFlag = must((value) => typeof value === "boolean" || typeof value === "number", "a boolean");

const CHECKERS: Record<string, Checker> = {
  platform,
  mem,
  device: handle(CLDevice, "CLDevice", C.CL_INVALID_DEVICE),
  context: handle(CLContext, "CLContext", C.CL_INVALID_CONTEXT),
  queue: handle(CLCommandQueue, "CLCommandQueue", C.CL_INVALID_COMMAND_QUEUE),
  sampler: handle(CLSampler, "CLSampler", C.CL_INVALID_SAMPLER),
  program: handle(CLProgram, "CLProgram", C.CL_INVALID_PROGRAM),
  kernel: handle(CLKernel, "CLKernel", C.CL_INVALID_KERNEL),
  event: handle(CLEvent, "CLEvent", C.CL_INVALID_EVENT),
  waitList: list(handle(CLEvent, "CLEvent", C.CL_INVALID_EVENT_WAIT_LIST), C.CL_INVALID_EVENT_WAIT_LIST),
  newEvent: (value, name) =>
    value instanceof CLEvent
      ? value.unwrapped()
      : fail(C.CL_INVALID_EVENT, `${name} must come from cl.createEvent(), not be ${show(value)}`),
  int: integer(-(2 ** 31), 2 ** 31 - 1),
  uint,
  size,
  flags: size,
  sizes,
  string,
  data,
  transferData: (value, name, client) => (Object(value).memory ? address : data)(value, name, client),
  bytes: data,
  bool: (...args) => Boolean(isFlag(...args)),
  ints: list((value, name) => anyInteger(typeof value === "boolean" ? Number(value) : value, name)),
  triple: (value, name, client) => {
    const numbers = sizes(value, name, client);
    if (numbers.length < 1 || numbers.length > 3)
      fail(C.CL_INVALID_VALUE, `${name} must have 1 to 3 elements, not ${numbers.length}`);
    return [0, 1, 2].map((axis) => numbers[axis] ?? (name === "region" ? 1 : 0));
  },
  color: list(must(Number.isFinite, "a finite number")),
  properties: list((value, name, client) =>
    value instanceof Handle ? platform(value, name, client) : anyInteger(value, name),
  ),
  source: (value, name, client) =>
    Array.isArray(value) ? list(string)(value, name, client).join("") : string(value, name, client),
  values: must(isList, "an array"),
  argument: (value) => (value instanceof Handle ? value.unwrapped() : value),
  callback: must((value) => typeof value === "function", "a function"),
  format: record({ channelOrder: uint, channelType: uint }, C.CL_INVALID_IMAGE_FORMAT_DESCRIPTOR),
  bufferRegion: record({ origin: size, size }, C.CL_INVALID_VALUE),
  imageDescription: record(
    {
      type: uint,
      width: size,
      "height?": size,
      "depth?": size,
      "arraySize?": size,
      "rowPitch?": size,
      "slicePitch?": size,
      "buffer?": mem,
    },
    C.CL_INVALID_IMAGE_DESCRIPTOR,
  ),
};

/** `signature` is a row of the generated call table. The result has one element for each parameter. */
export function marshaller(signature: string): (client: Client, given: unknown[]) => unknown[] {
  const parameters = signature
    .split(" ")
    .filter(Boolean)
    .map((word) => {
      const [name = "", type = "", absence] = word.split(":");
      const check = CHECKERS[type.replace("[]", "")];
      if (!check) throw new Error(`no checker for ${type}`);
      return { name, check: type.endsWith("[]") ? list(check) : check, absence };
    });
  const least = parameters.findLastIndex(({ absence }) => absence !== "optional") + 1;
  return (client, given) => {
    if (given.length < least || given.length > parameters.length) {
      const names = parameters.map(({ name }, index) => (index < least ? name : `${name}?`)).join(", ");
      fail(C.CL_INVALID_VALUE, `it takes (${names}), and got ${given.length} arguments`);
    }
    return parameters.map(({ name, check, absence }, index) => {
      const value = given[index];
      return absence && value == null ? null : check(value, name, client);
    });
  };
}

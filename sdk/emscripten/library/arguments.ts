/** Turns C's arguments into those of `cl`, by their types in the generated table. */
import type { CLEvent, ImageDescription } from "../../core/index.ts";
import { C, fail } from "./failure.ts";
import type { Frame } from "./frame.ts";
import type { ArgumentType } from "./generated/tables.ts";
import { bytesAt, decode, placeOf, readInteger, readString, readWords, terminatedAt } from "./heap.ts";
import { type Given, givenFor } from "./objects.ts";
import { runtime } from "./runtime.ts";

/** A function of the program's and its `user_data`. */
export interface Notify {
  address: number;
  userData: number;
}

/** A size and a pointer, whose meaning depends on the rest of the call. */
export interface Span {
  size: number;
  address: number;
}

/** The arrays of `clCreateProgramWithBinary`. */
export interface Binaries {
  sizes: number;
  addresses: number;
  statuses: number;
}

const object = (frame: Frame): Given => givenFor(frame.next());
const number = (frame: Frame): number => frame.next();

function list(code: number): (frame: Frame) => Given[] {
  return (frame) => {
    const [count, address] = [frame.next(), frame.next()];
    if (!count !== !address)
      fail(code, `a list has the length ${count}, and its pointer is ${address ? "not " : ""}null`);
    return readWords(address, count).map(givenFor);
  };
}

/** Null stays null, for `cl` to accept or refuse. */
function pointingAt<Value>(read: (address: number) => Value): (frame: Frame) => Value | null {
  return (frame) => {
    const address = frame.next();
    return address ? read(address) : null;
  };
}

/** Reads up to and including a 0 at the start of a group of `stride` elements. */
function terminatedList(address: number, bytes: number, stride: number): number[] {
  const values: number[] = [];
  do values.push(readInteger(address + values.length * bytes, bytes));
  while (values.at(-1) !== 0 || (values.length - 1) % stride !== 0);
  return values;
}

function contextProperties(address: number): Given[] {
  const values = terminatedList(address, runtime.pointerBytes, 2);
  return values.map((value, at) =>
    at % 2 && values[at - 1] === C.CL_CONTEXT_PLATFORM ? (givenFor(value) ?? 0) : value,
  );
}

function imageDescription(address: number): ImageDescription {
  const { pointerBytes } = runtime;
  const width = readInteger(address + pointerBytes, pointerBytes);
  const [height, depth, arraySize, rowPitch, slicePitch] = readWords(address + 2 * pointerBytes, 5);
  const rest = address + 7 * pointerBytes;
  if (readInteger(rest, 8) !== 0) fail(C.CL_INVALID_IMAGE_DESCRIPTOR, "num_mip_levels and num_samples must be 0");
  const type = readInteger(address, 4);
  const buffer = givenFor(readInteger(rest + 8, pointerBytes)) as ImageDescription["buffer"];
  // Programs leave the fields that the type does not use as they find them.
  const isLayered = [C.CL_MEM_OBJECT_IMAGE3D, C.CL_MEM_OBJECT_IMAGE2D_ARRAY].includes(type);
  const isArray = [C.CL_MEM_OBJECT_IMAGE1D_ARRAY, C.CL_MEM_OBJECT_IMAGE2D_ARRAY].includes(type);
  return {
    ...{ type, width, rowPitch, buffer },
    height: isLayered || type === C.CL_MEM_OBJECT_IMAGE2D ? height : 0,
    depth: type === C.CL_MEM_OBJECT_IMAGE3D ? depth : 0,
    arraySize: isArray ? arraySize : 0,
    slicePitch: isLayered || isArray ? slicePitch : 0,
  };
}

function source(frame: Frame): string {
  const [count, strings, lengths] = [frame.next(), frame.next(), frame.next()];
  const addresses = strings ? readWords(strings, count) : [];
  if (addresses.length === 0 || addresses.includes(0))
    fail(C.CL_INVALID_VALUE, "there is no source, or a part is null");
  const sizes = lengths ? readWords(lengths, count) : [];
  const parts = addresses.map((address, at) => {
    const part = sizes[at] ? bytesAt(address, sizes[at]) : terminatedAt(address);
    // A length often counts the string's NUL.
    return part.subarray(0, part.findLastIndex((byte) => byte !== 0) + 1);
  });
  // A character may straddle two parts.
  const whole = new Uint8Array(parts.reduce((sum, { length }) => sum + length, 0));
  let at = 0;
  for (const part of parts) {
    whole.set(part, at);
    at += part.length;
  }
  return decode(whole);
}

function notify(frame: Frame): Notify | null {
  const [address, userData] = [frame.next(), frame.next()];
  if (!address && userData) fail(C.CL_INVALID_VALUE, "there is user_data, and no callback");
  return address ? { address, userData } : null;
}

const objects = list(C.CL_INVALID_VALUE);

export const READERS: Record<ArgumentType, (frame: Frame) => unknown> = {
  platform: object,
  device: object,
  context: object,
  queue: object,
  mem: object,
  sampler: object,
  program: object,
  kernel: object,
  event: object,
  "device[]": objects,
  "mem[]": objects,
  "program[]": objects,
  "event[]": objects,
  waitList: list(C.CL_INVALID_EVENT_WAIT_LIST) as (frame: Frame) => CLEvent[],
  int: (frame) => frame.nextSigned(),
  uint: number,
  size: number,
  flags: number,
  bool: (frame) => frame.next() !== 0,
  string: pointingAt(readString),
  triple: pointingAt((address) => readWords(address, 3)),
  ints: pointingAt((address) => terminatedList(address, 8, 2)),
  properties: pointingAt(contextProperties),
  partition: pointingAt((address) => terminatedList(address, runtime.pointerBytes, 1)),
  format: pointingAt((address) => ({
    channelOrder: readInteger(address, 4),
    channelType: readInteger(address + 4, 4),
  })),
  imageDescription: pointingAt(imageDescription),
  bufferRegion: pointingAt((address) => {
    const [origin, size] = readWords(address, 2);
    return { origin, size };
  }),
  transferData: pointingAt(placeOf),
  constData: pointingAt(placeOf),
  bytes(frame) {
    const [address, size] = [frame.next(), frame.next()];
    return address ? bytesAt(address, size).slice() : null;
  },
  argument: (frame): Span => ({ size: frame.next(), address: frame.next() }),
  source,
  "data[]": (frame): Binaries => ({ sizes: frame.next(), addresses: frame.next(), statuses: frame.next() }),
  contextError: notify,
  contextCallback: notify,
  memCallback: notify,
  programCallback: notify,
  eventCallback: notify,
  // The call's handler follows these pointers, since only it knows how much lies behind them.
  sizes: number,
  color: number,
  data: number,
  "string[]": number,
  newEvent: number,
  pitch: number,
  timer: number,
};

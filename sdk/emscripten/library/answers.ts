/** Lays out the answer to a query as C has it, by its type in the generated table. */
import type { ImageFormat, NameVersion } from "../../core/index.ts";
import { C, fail } from "./failure.ts";
import { bytesAt, encode, writeIfWanted, writeInteger } from "./heap.ts";
import { type Kind, pointerOf } from "./objects.ts";
import { runtime } from "./runtime.ts";

const NAME_BYTES = 64;

interface Laid {
  size: number;
  write(address: number): void;
}

function integers(bytes: number, values: number[]): Laid {
  return {
    size: bytes * values.length,
    write(address) {
      for (const [index, value] of values.entries()) writeInteger(address + index * bytes, bytes, value);
    },
  };
}

const raw = (bytes: Uint8Array): Laid => ({
  size: bytes.length,
  write: (address) => bytesAt(address, bytes.length).set(bytes),
});

function versions(list: NameVersion[]): Laid {
  const bytes = new Uint8Array(list.length * (4 + NAME_BYTES));
  for (const [index, { name, version }] of list.entries()) {
    const at = index * (4 + NAME_BYTES);
    new DataView(bytes.buffer).setUint32(at, version, true);
    bytes.set(encode(name).subarray(0, NAME_BYTES - 1), at + 4);
  }
  return raw(bytes);
}

export function layOut(type: string, value: unknown): Laid {
  const { pointerBytes } = runtime;
  const values = Array.isArray(value) ? value : [value];
  switch (type) {
    case "string":
      return raw(encode(`${value}\0`));
    case "bytes":
      return raw(value as Uint8Array);
    case "versions":
      return versions(values);
    case "format":
      return integers(
        4,
        values.flatMap((format: ImageFormat) => [format.channelOrder, format.channelType]),
      );
    case "int":
    case "uint":
    case "bool":
    case "references":
      return integers(4, values.map(Number));
    case "ulong":
    case "ulongs":
      return integers(8, values);
    case "size":
    case "sizes":
    case "null":
      return integers(pointerBytes, values.map(Number));
    case "properties":
      return integers(
        pointerBytes,
        values.map((one) => (typeof one === "number" ? one : pointerOf("platform", one))),
      );
    default:
      return integers(
        pointerBytes,
        values.map((one) => pointerOf(/\w+/.exec(type)?.[0] as Kind, one)),
      );
  }
}

/** The last three arguments of a query. */
export interface Room {
  size: number;
  address: number;
  sizeAddress: number;
}

export function giveAnswer({ size, write }: Laid, room: Room): void {
  if (room.address && room.size < size) fail(C.CL_INVALID_VALUE, `the answer has ${size} bytes, not ${room.size}`);
  if (room.address) write(room.address);
  writeIfWanted(room.sizeAddress, runtime.pointerBytes, size);
}

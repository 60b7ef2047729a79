/** Moves records between JavaScript objects and the bytes of a struct. */
import { bytesOf, isHostData, isTypedArray } from "../calls/arrays.ts";
import { SCALAR_ARRAYS, scalarRule } from "../calls/scalars.ts";
import { fail, show } from "../session/errors.ts";
import { CL_INVALID_VALUE } from "../wire/generated/constants.ts";
import type { FieldType, StructField, StructType } from "./types.ts";

/** The end of the names of DataView's methods for a scalar type. */
const accessor = (scalar: string): "Int8" => SCALAR_ARRAYS[scalar]?.replace("Array", "") as "Int8";
type Access = (at: number, ...rest: unknown[]) => number;

/** As in a C initializer, what is left out is zero. `path` names the value in an error. */
function put(view: DataView, at: number, type: FieldType, value: unknown, path: string): void {
  const { scalar, element, length = 0, fields, byteLength } = type;
  const refuse = (wanted: string): never => fail(CL_INVALID_VALUE, `${path} takes ${wanted}, not ${show(value)}`);
  const isList = Array.isArray(value) || isTypedArray(value);
  if (scalar) {
    const held = scalarRule(scalar).fit(value) ?? refuse(`a number that fits in ${scalar}`);
    (view[`set${accessor(scalar)}`] as Access)(at, held, true);
  } else if (element) {
    if (!isList || value.length > length) refuse(`an array of up to ${length} elements`);
    for (const [index, each] of (value as unknown[]).entries())
      put(view, at + index * element.byteLength, element, each, `${path}[${index}]`);
  } else if (fields) {
    if (typeof value !== "object" || value === null || isList || isHostData(value)) refuse("an object with its fields");
    // A class's accessors are fields too, so the struct's names are looked up as well as the object's own.
    const stray = Object.keys(value as object).find((key) => !fields.some(({ name }) => name === key));
    if (stray !== undefined)
      fail(CL_INVALID_VALUE, `${path} has no field ${stray}; it has ${fields.map(({ name }) => name).join(", ")}`);
    for (const { name, offset, type } of fields) {
      if (name in (value as object))
        put(view, at + offset, type, Reflect.get(value as object, name), `${path}.${name}`);
    }
  } else if (isHostData(value) && value.byteLength === byteLength) {
    bytesOf(view).set(bytesOf(value), at);
  } else {
    refuse(`its ${byteLength} bytes`);
  }
}

function get(view: DataView, at: number, { scalar, element, length = 0, fields, byteLength }: FieldType): unknown {
  if (scalar) return (view[`get${accessor(scalar)}`] as Access)(at, true);
  if (element) return Array.from({ length }, (_, index) => get(view, at + index * element.byteLength, element));
  if (fields) return Object.fromEntries(fields.map(({ name, offset, type }) => [name, get(view, at + offset, type)]));
  return bytesOf(view).slice(at, at + byteLength);
}

export class Struct implements StructType {
  constructor(
    readonly name: string,
    readonly byteLength: number,
    readonly fields: readonly StructField[],
  ) {}

  pack(given: object): Uint8Array<ArrayBuffer> {
    const records = Array.isArray(given) ? given : [given];
    const view = new DataView(new ArrayBuffer(records.length * this.byteLength));
    for (const [index, record] of records.entries()) {
      put(view, index * this.byteLength, this, record, records === given ? `${this.name}[${index}]` : this.name);
    }
    return new Uint8Array(view.buffer);
  }

  unpack(data: ArrayBufferView | ArrayBufferLike): Record<string, unknown>[] {
    const length = data?.byteLength / this.byteLength;
    if (!Number.isInteger(length))
      fail(CL_INVALID_VALUE, `unpack() takes a multiple of ${this.byteLength} bytes, not ${show(data)}`);
    const { buffer, byteOffset, byteLength } = bytesOf(data);
    return get(new DataView(buffer, byteOffset, byteLength), 0, { byteLength, length, element: this }) as [];
  }
}

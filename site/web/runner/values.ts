/** Small helpers that the harness and the Worker share. */

export function scriptUrl(text: string): string {
  return URL.createObjectURL(new Blob([text], { type: "text/javascript" }));
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function isNumberArray(value: unknown): value is Float64Array | Float32Array | Int32Array | Uint32Array {
  return (
    ArrayBuffer.isView(value) &&
    !(value instanceof DataView || value instanceof BigInt64Array || value instanceof BigUint64Array)
  );
}

/** What `solve` returned, as a typed array. */
export function numbersOf(result: unknown) {
  const values = typeof result === "number" || Array.isArray(result) ? new Float64Array([result].flat()) : result;
  if (!isNumberArray(values)) throw new Error(`solve must return an array of numbers, not ${String(result)}.`);
  return values;
}

/** PageCL ends the session when the driver's process dies, which on a CPU is what a stray access does. */
export function isCrash(error: unknown): boolean {
  return error instanceof Error && error.name === "PAGECL_SESSION_LOST";
}

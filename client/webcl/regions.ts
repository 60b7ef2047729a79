/** The origins, regions and index ranges that commands take. */
import { MAX_UINT, toSequence, toSizes } from "./convert.ts";
import { fail } from "./runtime.ts";

/** WebCL's images have two dimensions. A third is taken if it is the one that OpenCL asks for. */
function toImageTriple(value: unknown, what: string, third: number): number[] {
  const list = toSequence(value, what);
  if (list.length === 3 && list[2] === third) list.pop();
  return [...toSizes(list, 2, what), third];
}

export function toImageOrigin(value: unknown, what: string): number[] {
  return toImageTriple(value, what, 0);
}

export function toImageRegion(value: unknown, what: string): number[] {
  return toImageTriple(value, what, 1);
}

export function overlap(first: number[], second: number[], region: number[]): boolean {
  return region.every((size, axis) => Math.abs((first[axis] ?? 0) - (second[axis] ?? 0)) < size);
}

/** Pages pass an empty array where the specification has null. */
function toOptionalList(value: unknown, what: string): unknown[] | null {
  const list = value == null ? [] : toSequence(value, what);
  return list.length > 0 ? list : null;
}

type Range = [dimensions: number, offset: number[] | null, global: number[], local: number[] | null];

export function toRange(dimensions: number, workOffset: unknown, globalSize: unknown, localSize: unknown): Range {
  const offsetList = toOptionalList(workOffset, "globalWorkOffset");
  const globalList = toSequence(globalSize, "globalWorkSize");
  const localList = toOptionalList(localSize, "localWorkSize");
  if (dimensions < 1 || dimensions > 3) fail("INVALID_WORK_DIMENSION", `workDim is ${dimensions}, not 1, 2 or 3.`);

  const global = toSizes(globalList, dimensions, "globalWorkSize", "INVALID_GLOBAL_WORK_SIZE");
  if (global.some((size) => size > MAX_UINT)) {
    fail("INVALID_GLOBAL_WORK_SIZE", `globalWorkSize is [${global}], and the most is ${MAX_UINT}.`);
  }
  const offset = offsetList && toSizes(offsetList, dimensions, "globalWorkOffset", "INVALID_GLOBAL_OFFSET");
  if (offset?.some((start, axis) => start + (global[axis] ?? 0) > MAX_UINT)) {
    fail("INVALID_GLOBAL_OFFSET", `globalWorkOffset [${offset}] and globalWorkSize [${global}] pass ${MAX_UINT}.`);
  }
  const local = localList && toSizes(localList, dimensions, "localWorkSize", "INVALID_WORK_GROUP_SIZE");
  if (local?.includes(0)) fail("INVALID_WORK_ITEM_SIZE", `localWorkSize is [${local}], and each must be at least 1.`);
  return [dimensions, offset, global, local];
}

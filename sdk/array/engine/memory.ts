import type { KernelArgument } from "../../core/index.ts";
import type { DType } from "../dtype.ts";

/** Stands for a buffer, or for a constant, that each evaluation fills in. */
export class Memory {
  constructor(
    readonly slot: number,
    readonly dtype: DType,
    readonly size: number,
  ) {}
}

/** An argument of a launch in a schedule. */
export type Value = Memory | KernelArgument;

/** Inputs that many jobs share. */
import type { Draw, Input, Inputs } from "../job.ts";

export const row = (draw: Draw, share = 1): Input => ({ shape: [draw.count(share)], dtype: draw.float() });
export const matrix = (draw: Draw): Input => ({ shape: draw.matrix(), dtype: draw.float() });
export const oneRow = (draw: Draw): Inputs => ({ a: row(draw) });
export const oneMatrix = (draw: Draw): Inputs => ({ a: matrix(draw) });
export const alike = (a: Input): Inputs => ({ a, b: a, c: a });
export const indices = (count: number, below: number): Input => ({ shape: [count], dtype: "int64", below });
export const lengthOf = ({ shape }: { shape: readonly number[] }, axis = 0): number => shape.at(axis) as number;

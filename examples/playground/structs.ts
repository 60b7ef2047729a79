import type { Kernel, KernelParameter, Program } from "pagecl";
import { type Layout, vectorLayout } from "./data/table.ts";

export async function layoutOf(
  _program: Program,
  _kernel: Kernel,
  { name, scalar, width }: KernelParameter,
): Promise<Layout | undefined> {
  return scalar ? vectorLayout(name, scalar, width || 1) : undefined;
}

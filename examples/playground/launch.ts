/** Runs a kernel with the arguments that its forms describe. */
import type { DeviceTimes, Gpu, Kernel } from "pagecl";
import type { Argument, Form, Input } from "./arguments.ts";
import { type Comparison, total } from "./data/fill.ts";
import type { Table } from "./data/table.ts";
import type { Context } from "./data/values.ts";

export interface Outcome extends DeviceTimes {
  total: number;
  outputs: Table[];
  comparison: Comparison;
  remarks: string[];
}

/** Each call starts from the same contents. Without a local size, the driver chooses one. */
export type Launch = (local?: number[]) => Promise<Outcome>;

export function parseSizes(text: string, which: "global" | "local"): number[] | undefined {
  const sizes = text.match(/[^\s,x×[\]]+/g) ?? [];
  if (sizes.length === 0 && which === "local") return undefined;
  if (sizes.length >= 1 && sizes.length <= 3 && sizes.every((size) => /^[1-9]\d*$/.test(size)))
    return sizes.map(Number);
  throw new Error(`The ${which} size takes one to three whole numbers, such as 1024 or 32, 32. It is "${text}".`);
}

async function inForm<Result>({ parameter }: Form, work: () => Result | Promise<Result>): Promise<Result> {
  try {
    return await work();
  } catch (error) {
    throw new Error(`${parameter.type} ${parameter.name}: ${(error as Error).message}`);
  }
}

export async function prepareLaunch(
  gpu: Gpu,
  kernel: Kernel,
  forms: Form[],
  given: Omit<Context, "arguments" | "group">,
  usualLocal?: number[],
): Promise<Launch> {
  const { global } = given;
  const product = (sizes: number[]) => sizes.reduce((a, b) => a * b);
  const groupOf = (local?: number[]) => (local ? product(local) : Math.min(product(global), kernel.maxWorkGroupSize));
  const context: Context = { ...given, group: groupOf(usualLocal), arguments: new Map() };
  const inputs = new Map<Form, Input>();
  // Numbers come first, so that a buffer's length or formula can use one that is declared after it.
  const isNumber = ({ parameter }: Form) => Number(parameter.kind === "value");
  for (const form of forms.toSorted((a, b) => isNumber(b) - isNumber(a))) {
    const input = await inForm(form, () => form.prepare(gpu, context));
    if (input.table) context.arguments.set(form.parameter.name, input.table);
    inputs.set(form, input);
  }

  return async (local) => {
    const uploaded: Argument[] = [];
    try {
      const { result: tables, ...times } = await gpu.time(async () => {
        for (const form of forms) {
          const input = inputs.get(form) as Input;
          uploaded.push(await inForm(form, () => input.upload(gpu, { ...context, group: groupOf(local) })));
        }
        kernel({ global, local }, ...uploaded.map(({ value }) => value));
        return Promise.all(uploaded.map(({ read }) => read?.()));
      });
      const comparisons = [];
      for (const [index, form] of forms.entries()) {
        const [table, check] = [tables[index], inputs.get(form)?.check];
        if (table && check) comparisons.push(await inForm(form, () => check(table, context)));
      }
      const remarks = [...inputs.values()].flatMap(({ remark }) => remark ?? []);
      return {
        ...times,
        remarks,
        outputs: tables.filter((table) => table !== undefined),
        comparison: total(comparisons),
      };
    } finally {
      for (const argument of uploaded) argument.dispose?.();
    }
  };
}

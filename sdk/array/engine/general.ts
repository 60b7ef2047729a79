/** One kernel for the common formulas on floats, which spares a small array the wait for a build. */
import { cType, type DType } from "../dtype.ts";
import type { Formula } from "../graph.ts";
import generalSource from "../kernels/general.cl";
import { sameShape } from "../layout.ts";
import { define } from "./device.ts";
import type { Job } from "./job.ts";
import type { Memory, Value } from "./memory.ts";
import type { Entry } from "./trace.ts";

/** The formulas that the kernel for a float type has. Each also takes booleans, as 0 and 1 of that type. */
export type Repertoire = (dtype: DType) => readonly Pick<Formula, "code" | "library">[];

const AXES = 4;
const OPERANDS = ["a", "b", "c"];

const padded = (list: readonly number[], filler: number): number[] => [
  ...new Array(AXES - list.length).fill(filler),
  ...list,
];

export class General {
  readonly #programs = new Map<DType, { codes: string[]; source: string }>();

  constructor(repertoire: Repertoire) {
    for (const dtype of ["float32", "float64"] as const) {
      const formulas = repertoire(dtype);
      const codes = formulas.map(({ code }) => code);
      const cases = codes.map(
        (code, at) => `case ${at}: return ${code.replace(/\$(\d)/g, (_, place) => `${OPERANDS[place]}`)};`,
      );
      const libraries = [...new Set(formulas.flatMap(({ library = [] }) => library))].join("");
      const source = libraries + define({ T: cType(dtype), CASES: cases.join(" ") }) + generalSource;
      this.#programs.set(dtype, { codes, source });
    }
  }

  /** The float type of the kernel that can compute an entry, if one can. */
  typeFor({ node, role, sources }: Entry): DType | undefined {
    const { recipe } = node;
    if (role !== "computed" || recipe?.kind !== "formula" || recipe.shape.length > AXES) return undefined;
    const types = new Set([node, ...sources.map((source) => source.node)].map(({ dtype }) => dtype));
    types.delete("bool");
    const [dtype = "bool"] = types;
    const fits =
      types.size === 1 &&
      recipe.tables.length === 0 &&
      recipe.inputs.length <= OPERANDS.length &&
      recipe.inputs.every(({ node, shape }) => node.size === 1 || sameShape(shape, recipe.shape));
    return fits && this.#programs.get(dtype)?.codes.includes(recipe.code) ? dtype : undefined;
  }

  isSource(text: string): boolean {
    return [...this.#programs.values()].some(({ source }) => source === text);
  }

  /** `operands` has the memory of the entry's sources. */
  lower(job: Job, entry: Entry, operands: Memory[]): void {
    const { code, shape, inputs } = entry.node.recipe as Formula;
    const { codes, source } = this.#programs.get(this.typeFor(entry) as DType) as { codes: string[]; source: string };
    const values = OPERANDS.flatMap((_, place): Value[] => {
      const [view, memory = 0] = [inputs[place], operands[place]];
      if (!view || view.node.recipe?.kind === "constant") return [null, memory, false, 0, padded([], 0)];
      const { node, offset, strides } = view;
      return [
        memory,
        0,
        node.dtype === "bool",
        ...(node.size === 1 ? [0, padded([], 0)] : [offset, padded(strides, 0)]),
      ];
    });
    const head = [...job.outputs, entry.node.dtype === "bool", codes.indexOf(code), padded(shape, 1)];
    job.launch(job.kernels<"general">(source).general, entry.node.size, job.device.group, ...head, ...values);
  }
}

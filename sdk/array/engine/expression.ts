/** Writes the OpenCL C for a view and all formulas that are fused into it. No size or scalar appears in the text. */
import { cType, type DType, storedType } from "../dtype.ts";
import { covers, type Formula, type View } from "../graph.ts";
import { compose, type Layout, rowMajor, runsOf, type Shape, sizeOf } from "../layout.ts";
import type { Value } from "./memory.ts";
import type { Entry } from "./trace.ts";

/** OpenCL C that defines `element(indices ARGUMENTS)`, `PARAMETERS` and `ARGUMENTS`, with those arguments' values. */
export interface Expression {
  source: string;
  values: Value[];
  /** How far each of `element`'s indices runs. */
  lengths: number[];
  /** Whether some array's elements lie closer together along another axis than the last. */
  isCrosswise: boolean;
}

export interface Indexing {
  /**
   * How many adjacent axes each of `element`'s indices stands for. Without this, there is one flat index. With "rows"
   * there are two, of which the second needs no division, so that a loop over it can be vectorized.
   */
  groups?: readonly number[] | "rows";
  /** Also defines `place(indices ARGUMENTS)`, which tells where the element lies in this layout. */
  destination?: Layout;
}

/** How the writer reaches what it does not compute. */
export interface Surroundings {
  isFused(entry: Entry): boolean;
  valueOf(entry: Entry): Value;
}

/** The macro `STORE(out, at, value)` for a type. */
export function storeMacro(dtype: DType): Record<string, string> {
  return {
    OUT: storedType(dtype),
    "STORE(out, at, value)": dtype === "float16" ? "vstore_half_rte(value, at, out)" : "out[at] = value",
  };
}

export const loadCode = (dtype: DType, pointer: string, at: string): string =>
  dtype === "float16" ? `vload_half(${at}, ${pointer})` : `${pointer}[${at}]`;

/** The multiplier and the shift with which `quotient` in prelude.cl divides by `divisor`. */
function reciprocalOf(divisor: number): [number, number] {
  const shift = 32 - Math.clz32(divisor - 1);
  return [Number((BigInt(2 ** shift - divisor) << 32n) / BigInt(divisor)) + 1, shift];
}

/** An index into a node: a layout over the expression's shape where there is one, and otherwise OpenCL C. */
type Position = Layout | string;

/** Adjacent axes that every layout walks through with one stride, which is that of `axis`. */
interface JointRun {
  axis: number;
  length: number;
}

function jointRuns(shape: Shape, from: number, to: number, layouts: Layout[]): JointRun[] {
  const runs: JointRun[] = [];
  for (let axis = from; axis < to; axis++) {
    const length = shape[axis] as number;
    if (length === 1) continue;
    const last = runs.at(-1);
    const continues = last && layouts.every(({ strides }) => strides[last.axis] === length * (strides[axis] as number));
    if (continues) runs[runs.length - 1] = { axis, length: last.length * length };
    else runs.push({ axis, length });
  }
  return runs;
}

class Writer {
  readonly values: Value[] = [];
  readonly library = new Set<string>();
  /** The layouts that the body indexes by, with their names in it. */
  readonly positions = new Map<string, { layout: Layout; name: string }>();
  parameters = "";
  arguments = "";
  body = "";
  #variables = 0;
  readonly #pointers = new Map<Entry, string>();
  readonly #known = new Map<string, string>();

  constructor(
    readonly surroundings: Surroundings,
    readonly flat: Layout,
  ) {}

  element(view: View, entry: Entry, index: Position): string {
    const at = view.node.size === 1 ? "0" : covers(view, view.node) ? index : this.#through(view, index);
    const key = `${entry.slot} ${this.#keyOf(at)}`;
    const name = this.#known.get(key) ?? this.#compute(entry, at);
    this.#known.set(key, name);
    return name;
  }

  nameOf(at: Position): string {
    if (typeof at === "string") return at;
    const position = this.positions.get(this.#keyOf(at)) ?? { layout: at, name: `q${this.positions.size}` };
    this.positions.set(this.#keyOf(at), position);
    return position.name;
  }

  /** Defines the positions from `i0`, `i1`…, each of which counts through one list of runs. */
  definePositions(groups: JointRun[][]): void {
    const lengths = (runs: JointRun[]): number[] => runs.map(({ length }) => length);
    const coordinates = groups.flatMap((runs, place) => this.#unravel(`i${place}`, lengths(runs)));
    const bases = new Map<string, string>();
    for (const { layout, name } of this.positions.values()) {
      const strides = groups.flat().map(({ axis }) => layout.strides[axis] as number);
      const base = bases.get(`${strides}`) ?? this.#variable("int", this.#dot(coordinates, strides));
      bases.set(`${strides}`, base);
      const offset = layout === this.flat ? "" : ` + ${this.#parameter("int", layout.offset)}`;
      this.body += `  const int ${name} = ${base}${offset};\n`;
    }
  }

  #keyOf(at: Position): string {
    return typeof at === "string" ? at : at === this.flat ? "flat" : `${at.offset}/${at.strides}`;
  }

  #through(view: View, index: Position): Position {
    const composed = typeof index !== "string" && compose(view, index);
    if (composed) return composed;
    const runs = runsOf(view);
    const coordinates = this.#unravel(
      this.nameOf(index),
      runs.map(({ length }) => length),
    );
    const steps = this.#dot(
      coordinates,
      runs.map(({ stride }) => stride),
    );
    return this.#variable("int", `${steps} + ${this.#parameter("int", view.offset)}`);
  }

  #unravel(index: string, lengths: number[]): string[] {
    const coordinates = lengths.map(() => index);
    for (let place = lengths.length - 1; place > 0; place--) {
      const [rest, length] = [coordinates[place], Math.max(1, lengths[place] as number)];
      const [multiplier, shift] = reciprocalOf(length).map((value) => this.#parameter("uint", value));
      coordinates[place - 1] = this.#variable("int", `quotient(${rest}, ${multiplier}, ${shift})`);
      coordinates[place] = this.#variable(
        "int",
        `${rest} - ${coordinates[place - 1]} * ${this.#parameter("int", length)}`,
      );
    }
    return coordinates;
  }

  #dot(coordinates: string[], strides: number[]): string {
    const terms = coordinates.flatMap((coordinate, place) => {
      const stride = strides[place] as number;
      return stride === 0 ? [] : stride === 1 ? [coordinate] : [`${coordinate} * ${this.#parameter("int", stride)}`];
    });
    return terms.join(" + ") || "0";
  }

  #compute(entry: Entry, at: Position): string {
    const { dtype } = entry.node;
    if (entry.role === "constant") return this.#parameter(cType(dtype), this.surroundings.valueOf(entry));
    if (!this.surroundings.isFused(entry))
      return this.#variable(cType(dtype), loadCode(dtype, this.#pointer(entry), this.nameOf(at)));
    const recipe = entry.node.recipe as Formula;
    const operands = entry.sources.map((source, place) => {
      const input = recipe.inputs[place];
      return input ? this.element(input, source, at) : this.#pointer(source);
    });
    for (const text of recipe.library ?? []) this.library.add(text);
    const code = recipe.code.replace(/\$(i|\d+)/g, (_, name) =>
      name === "i" ? this.nameOf(at) : (operands[name] as string),
    );
    return this.#variable(cType(dtype), dtype === "float16" ? `roundToHalf(${code})` : code);
  }

  #pointer(entry: Entry): string {
    const type = `global const ${storedType(entry.node.dtype)}* restrict`;
    const name = this.#pointers.get(entry) ?? this.#parameter(type, this.surroundings.valueOf(entry));
    this.#pointers.set(entry, name);
    return name;
  }

  #parameter(type: string, value: Value): string {
    const name = `p${this.values.push(value)}`;
    this.parameters += `, ${type} ${name}`;
    this.arguments += `, ${name}`;
    return name;
  }

  #variable(type: string, code: string): string {
    const name = `v${++this.#variables}`;
    this.body += `  const ${type} ${name} = ${code};\n`;
    return name;
  }
}

function groupRuns(shape: Shape, groups: Indexing["groups"], layouts: Layout[]): JointRun[][] {
  if (typeof groups === "object") {
    let end = 0;
    return groups.map((count) => {
      end += count;
      return jointRuns(shape, end - count, end, layouts);
    });
  }
  const runs = jointRuns(shape, 0, shape.length, layouts);
  return groups === "rows" ? [runs.slice(0, -1), runs.slice(-1)] : [runs];
}

export function writeExpression(
  view: View,
  entry: Entry,
  surroundings: Surroundings,
  { groups, destination }: Indexing = {},
): Expression {
  const { shape } = view;
  const writer = new Writer(surroundings, rowMajor(shape));
  const result = writer.element(view, entry, writer.flat);
  const isFlat = destination?.offset === 0 && `${destination.strides}` === `${writer.flat.strides}`;
  const place = destination && writer.nameOf(isFlat ? writer.flat : destination);
  const { body } = writer;
  writer.body = "";
  const layouts = [...writer.positions.values()].map(({ layout }) => layout);
  const runs = groupRuns(shape, groups, layouts);
  writer.definePositions(runs);

  const head = `(${runs.map((_, index) => `int i${index}`).join(", ")} PARAMETERS) {\n${writer.body}`;
  const source = [
    ...writer.library,
    `#define PARAMETERS ${writer.parameters}\n#define ARGUMENTS ${writer.arguments}`,
    `INLINE ${cType(view.node.dtype)} element${head}${body}  return ${result};\n}`,
    place ? `INLINE int place${head}  return ${place};\n}\n` : "",
  ].join("\n");
  const [last, ...others] = runs.flat().reverse();
  const isCrosswise = layouts.some(({ strides }) => {
    const step = (run?: JointRun): number => Math.abs(strides[run?.axis ?? -1] ?? 0);
    return others.some((run) => step(run) > 0 && step(run) < step(last));
  });
  return {
    source,
    isCrosswise,
    values: writer.values,
    lengths: runs.map((group) => sizeOf(group.map(({ length }) => length))),
  };
}

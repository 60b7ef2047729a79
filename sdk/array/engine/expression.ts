/** Writes the OpenCL C for a view and all formulas that are fused into it. No size or scalar appears in the text. */
import type { KernelArgument } from "../../core/index.ts";
import { cType, type DType, storedType } from "../dtype.ts";
import { covers, type Node, type View } from "../graph.ts";
import { type Layout, runsOf } from "../layout.ts";
import type { Bytes, Expression } from "./device.ts";

/** The macro `STORE(out, at, value)` for a type. */
export function storeMacro(dtype: DType): Record<string, string> {
  return {
    OUT: storedType(dtype),
    "STORE(out, at, value)": dtype === "float16" ? "vstore_half_rte(value, at, out)" : "out[at] = value",
  };
}

/** The multiplier and the shift with which `quotient` in prelude.cl divides by `divisor`. */
function reciprocalOf(divisor: number): [number, number] {
  const shift = 32 - Math.clz32(divisor - 1);
  return [Number((BigInt(2 ** shift - divisor) << 32n) / BigInt(divisor)) + 1, shift];
}

class Writer {
  readonly values: KernelArgument[] = [];
  readonly library = new Set<string>();
  parameters = "";
  arguments = "";
  body = "";
  #variables = 0;
  readonly #pointers = new Map<Node, string>();
  readonly #known = new Map<string, string>();

  /** `bufferOf` gives nothing for a node that is to be fused. */
  constructor(readonly bufferOf: (node: Node) => Bytes | undefined) {}

  element(view: View, index: string): string {
    const { node } = view;
    const at = node.size === 1 ? "0" : covers(view, node) ? index : this.position(view, index);
    const key = `${node.id} ${at}`;
    const name = this.#known.get(key) ?? this.#compute(node, at);
    this.#known.set(key, name);
    return name;
  }

  /** Where the element with this row-major index lies. */
  position(layout: Layout, index: string): string {
    let sum = this.#parameter("int", layout.offset);
    let rest = index;
    const [outermost = { length: 1, stride: 1 }, ...inner] = runsOf(layout);
    const term = (count: string, stride: number): string =>
      stride === 0 ? "" : stride === 1 ? ` + ${count}` : ` + ${count} * ${this.#parameter("int", stride)}`;
    for (const { length, stride } of inner.reverse()) {
      const [multiplier, shift] = reciprocalOf(Math.max(1, length)).map((value) => this.#parameter("uint", value));
      const above = this.#variable("int", `quotient(${rest}, ${multiplier}, ${shift})`);
      sum += term(`(${rest} - ${above} * ${this.#parameter("int", length)})`, stride);
      rest = above;
    }
    return this.#variable("int", sum + term(rest, outermost.stride));
  }

  #compute(node: Node, at: string): string {
    const { recipe, dtype } = node;
    if (recipe?.kind === "constant") return this.#parameter(cType(dtype), recipe.value);
    if (recipe?.kind !== "formula" || this.bufferOf(node)) {
      const pointer = this.#pointer(node);
      return this.#variable(cType(dtype), dtype === "float16" ? `vload_half(${at}, ${pointer})` : `${pointer}[${at}]`);
    }
    const operands = [
      ...recipe.inputs.map((input) => this.element(input, at)),
      ...recipe.tables.map((table) => this.#pointer(table)),
    ];
    for (const text of recipe.library ?? []) this.library.add(text);
    const code = recipe.code.replace(/\$(i|\d+)/g, (_, name) => (name === "i" ? at : (operands[name] as string)));
    return this.#variable(cType(dtype), dtype === "float16" ? `roundToHalf(${code})` : code);
  }

  #pointer(node: Node): string {
    const name =
      this.#pointers.get(node) ??
      this.#parameter(`global const ${storedType(node.dtype)}* restrict`, this.bufferOf(node) as Bytes);
    this.#pointers.set(node, name);
    return name;
  }

  #parameter(type: string, value: KernelArgument): string {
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

export function writeExpression(
  view: View,
  bufferOf: (node: Node) => Bytes | undefined,
  destination?: Layout,
): Expression {
  const writer = new Writer(bufferOf);
  const define = (head: string, result: string): string => {
    const text = `INLINE ${head}(int i PARAMETERS) {\n${writer.body}  return ${result};\n}\n`;
    writer.body = "";
    return text;
  };
  const element = define(`${cType(view.node.dtype)} element`, writer.element(view, "i"));
  const place = destination ? define("int place", writer.position(destination, "i")) : "";
  const macros = `#define PARAMETERS ${writer.parameters}\n#define ARGUMENTS ${writer.arguments}\n`;
  return { source: [...writer.library].join("\n") + macros + element + place, values: writer.values };
}

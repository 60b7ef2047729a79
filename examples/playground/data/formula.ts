/** Formulas such as `sin(i / 10) * x[i]`. They are interpreted, never run as script, since a link can carry a stranger's. */
import jsep from "jsep";
import type { Table } from "./table.ts";

export interface Scope {
  global: number[];
  /** The work-items of one group. */
  group: number;
  /** The arguments that are filled in already, as they are before the run. */
  arguments: Map<string, Table>;
}

/** `i` counts elements, and `c` the components of one. */
export type Formula = (i: number, c: number) => number;

const truth = (value: boolean) => (value ? 1 : 0);

/** The last digits of a number past 2^53 may have been rounded away, and these operations would give just those. */
function exact(value: number): number {
  if (!Number.isFinite(value) || Math.abs(value) < 2 ** 53) return value;
  throw new Error(`${value} is past 2^53, where a formula's doubles lose the last digits. Use a list or a file.`);
}

/** JavaScript's own bit operators would cut their operands to 32 bits. */
const onBits = (operate: (a: bigint, b: bigint) => bigint) => (a: number, b: number) =>
  Number(operate(BigInt(exact(a)), BigInt(exact(b))));

/** A `long` that a double cannot hold is refused, not rounded. */
function valueIn(table: Table, index: number): number {
  const value = table.flat(index);
  if (typeof value === "number" || BigInt(Number(value)) === value) return Number(value);
  throw new Error(`${table.name} holds ${value}, which a formula's doubles would round. Use a list or a file.`);
}

const BINARY = new Map<string, (a: number, b: number) => number>([
  ["+", (a, b) => a + b],
  ["-", (a, b) => a - b],
  ["*", (a, b) => a * b],
  ["/", (a, b) => a / b],
  ["%", (a, b) => exact(a) % b],
  ["**", (a, b) => a ** b],
  ["<", (a, b) => truth(a < b)],
  ["<=", (a, b) => truth(a <= b)],
  [">", (a, b) => truth(a > b)],
  [">=", (a, b) => truth(a >= b)],
  ["==", (a, b) => truth(a === b)],
  ["!=", (a, b) => truth(a !== b)],
  ["<<", (a, b) => a * 2 ** b],
  [">>", (a, b) => Math.floor(a / 2 ** b)],
  ["&", onBits((a, b) => a & b)],
  ["|", onBits((a, b) => a | b)],
]);

const MATH = [
  "abs",
  "acos",
  "asin",
  "atan",
  "atan2",
  "ceil",
  "cos",
  "exp",
  "floor",
  "hypot",
  "log",
  "log2",
  "log10",
  "max",
  "min",
  "pow",
  "random",
  "sign",
  "sin",
  "sqrt",
  "tan",
  "tanh",
  "trunc",
] as const;
const FUNCTIONS = new Map<string, (...values: number[]) => number>([
  ...MATH.map((name) => [name, Math[name]] as const),
  // As in C, a half goes away from zero.
  ["round", (value) => Math.sign(value) * Math.round(Math.abs(value))],
  ["xor", onBits((a, b) => a ^ b)],
]);

function variable(name: string, scope: Scope): Formula {
  const [width = 1, height = 1, depth = 1] = scope.global;
  const table = name === "i" ? undefined : scope.arguments.get(name);
  if (table?.length === 1 && table.columns.length === 1) return () => valueIn(table, 0);
  const constants = { n: width * height * depth, width, height, depth, group: scope.group, pi: Math.PI };
  const known = new Map<string, Formula>([
    ["i", (i) => i],
    ["c", (_, c) => c],
    ["x", (i) => i % width],
    ["y", (i) => Math.floor(i / width) % height],
    ["z", (i) => Math.floor(i / width / height)],
    ...Object.entries(constants).map(([key, value]) => [key, () => value] as const),
  ]);
  const found = known.get(name);
  if (!found) throw new Error(`"${name}" is not a number, a data file, or one of ${[...known.keys()].join(", ")}.`);
  if (table) throw new Error(`"${name}" is one of the kernel's buffers. Write ${name}[i] for its values.`);
  return found;
}

function element(name: string, index: Formula, scope: Scope): Formula {
  const table = scope.arguments.get(name);
  if (!table || table.layout.isStruct)
    throw new Error(`"${name}" is not a buffer of numbers that is filled in before this one.`);
  const count = table.length * table.columns.length;
  return (i, c) => {
    const at = index(i, c);
    if (Number.isInteger(at) && at >= 0 && at < count) return valueIn(table, at);
    throw new Error(`There is no ${name}[${at}].`);
  };
}

function compile(expression: jsep.Expression, scope: Scope): Formula {
  const node = expression as jsep.CoreExpression;
  const inner = (child: jsep.Expression) => compile(child, scope);
  const nameOf = (child: jsep.Expression) => (child.type === "Identifier" ? String(child.name) : "");
  if (node.type === "Literal" && typeof node.value === "number") return () => node.value as number;
  if (node.type === "Identifier") return variable(node.name, scope);
  if (node.type === "MemberExpression" && node.computed)
    return element(nameOf(node.object), inner(node.property), scope);
  if (node.type === "ConditionalExpression") {
    const [test, then, otherwise] = [inner(node.test), inner(node.consequent), inner(node.alternate)];
    return (i, c) => (test(i, c) ? then(i, c) : otherwise(i, c));
  }
  if (node.type === "UnaryExpression" && node.operator !== "~") {
    const operand = inner(node.argument);
    if (node.operator === "!") return (i, c) => truth(!operand(i, c));
    return node.operator === "-" ? (i, c) => -operand(i, c) : operand;
  }
  if (node.type === "CallExpression") {
    const [name, operands] = [nameOf(node.callee), node.arguments.map(inner)];
    const call = FUNCTIONS.get(name);
    if (!call) throw new Error(`"${name}" is not one of the functions ${[...FUNCTIONS.keys()].join(", ")}.`);
    if (operands.length !== call.length)
      throw new Error(`${name}() takes ${call.length} values, not ${operands.length}.`);
    return (i, c) => call(...operands.map((operand) => operand(i, c)));
  }
  if (node.type !== "BinaryExpression") throw new Error("This is neither a list of numbers nor one formula.");
  const [left, right, operate] = [inner(node.left), inner(node.right), BINARY.get(node.operator)];
  if (node.operator === "&&") return (i, c) => truth(Boolean(left(i, c) && right(i, c)));
  if (node.operator === "||") return (i, c) => truth(Boolean(left(i, c) || right(i, c)));
  // The parser binds the sign tighter than the power, and mathematics does not.
  if (node.operator === "**" && node.left.type === "UnaryExpression")
    throw new Error("-a ** b is unclear. Write pow(-a, b) or -pow(a, b).");
  if (!operate)
    throw new Error(
      node.operator === "^" ? "a ^ b is unclear. Write a ** b or xor(a, b)." : `There is no operator ${node.operator}.`,
    );
  return (i, c) => operate(left(i, c), right(i, c));
}

export function compileFormula(text: string, scope: Scope): Formula {
  return compile(jsep(text), scope);
}

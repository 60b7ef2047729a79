/** Lists what an evaluation needs, and describes the list's structure. This runs at every evaluation, so it is lean. */
import { bytesOf, DTYPES } from "../dtype.ts";
import { covers, type Formula, type Node, type Task } from "../graph.ts";
import type { Layout } from "../layout.ts";

/** Copying an array of this many elements costs more than a launch. */
export const WORTH_A_LAUNCH = 2 ** 16;

/** A node in one evaluation. */
export interface Entry {
  readonly node: Node;
  /** Its place in the list. */
  slot: number;
  /** A `byproduct` is computed by the task of an earlier entry. */
  role: "constant" | "empty" | "stored" | "computed" | "byproduct";
  sources: readonly Entry[];
  /** Whether the node keeps its buffer and drops its recipe. */
  keep: boolean;
  /** Whether it is a large array that an operation starts from. */
  changes: boolean;
  /** Whether it is a small part of such an array. Apart from its user, it lets that array be changed in place. */
  apart: boolean;
  /** For a task, an entry for each output. A result that is in memory already has none, and is written to scratch. */
  outputs: (Entry | undefined)[] | undefined;
}

/** Traces with equal structures differ only in their buffers, constants and payloads. */
export interface Structure {
  numbers: number[];
  words: string[];
}

export interface Trace extends Structure {
  /** Each comes after its sources. */
  entries: Entry[];
}

const NONE: readonly never[] = [];
const TYPE_NUMBERS = new Map(Object.keys(DTYPES).map((dtype, number) => [dtype, number]));
const ROLE_NUMBERS = { constant: 0, empty: 1, stored: 2, computed: 3, byproduct: 4 };

function roleOf({ recipe, size, storage }: Node): Entry["role"] {
  if (recipe?.kind === "constant") return "constant";
  if (size === 0) return "empty";
  if (storage?.buffer) return "stored";
  if (!recipe) throw new TypeError("the array has been disposed of");
  return "computed";
}

function describeLayout(numbers: number[], { shape, strides, offset }: Layout): void {
  numbers.push(shape.length, offset);
  for (let axis = 0; axis < shape.length; axis++) numbers.push(shape[axis] as number, strides[axis] as number);
}

/** Adds all that decides what a recipe makes of its sources. */
export function describeRecipe({ numbers, words }: Structure, recipe: Formula | Task): void {
  numbers.push(recipe.inputs.length, recipe.tables.length);
  if (recipe.kind === "task") {
    numbers.push(-1);
    words.push(recipe.operation, JSON.stringify([recipe.params, recipe.outputs]));
    for (const view of recipe.inputs) describeLayout(numbers, view);
    return;
  }
  numbers.push(recipe.library?.length ?? 0);
  words.push(recipe.code);
  for (const text of recipe.library ?? NONE) words.push(text);
  for (const view of recipe.inputs) {
    if (view.node.size === 1 || covers(view, view.node)) numbers.push(-1);
    else describeLayout(numbers, view);
  }
}

/** An entry for each node that `roots` depend on, oldest first. */
function survey(roots: readonly Node[], maxBufferBytes: number): Entry[] {
  const entries: Entry[] = [];
  function entryOf(node: Node): Entry {
    const known = entries[node.place];
    if (known?.node === node) return known;
    if (node.failure) throw node.failure;
    const role = roleOf(node);
    node.place = entries.length;
    entries.push({ node, slot: 0, role, sources: NONE, keep: false, changes: false, apart: false, outputs: undefined });
    return entries[node.place] as Entry;
  }

  function surveyTask(entry: Entry, { inputs, outputs, results, runsOnce }: Task): void {
    entry.outputs = results.map((node) => (node.recipe && roleOf(node) === "computed" ? entryOf(node) : undefined));
    for (const output of entry.outputs) {
      if (!output) continue;
      output.keep ||= runsOnce === true || (results.length > 1 && output.node.owned);
      if (output !== entry) output.role = "byproduct";
    }
    for (const { from } of outputs) {
      const table = from === undefined ? undefined : entry.sources[inputs.length + from];
      if (table) table.changes = table.node.size >= WORTH_A_LAUNCH;
    }
  }

  for (const root of roots) entryOf(root).keep = true;
  for (const entry of entries) {
    if (entry.role !== "computed") continue;
    const { node } = entry;
    entry.sources = node.sources.map(entryOf);
    for (const source of node.seen ? NONE : entry.sources) {
      // A newer node uses an earlier result, so the page must still hold that.
      source.keep ||= source.node.seen && source.node.size * bytesOf(source.node.dtype) <= maxBufferBytes;
    }
    if (node.recipe?.kind === "task") surveyTask(entry, node.recipe);
  }
  return entries.reverse().sort((a, b) => a.node.id - b.node.id);
}

export function trace(roots: readonly Node[], maxBufferBytes: number): Trace {
  const entries = survey(roots, maxBufferBytes);
  const traced: Trace = { entries, numbers: [], words: [] };
  const { numbers } = traced;
  for (let slot = 0; slot < entries.length; slot++) (entries[slot] as Entry).slot = slot;
  for (const entry of entries) {
    const { node, role } = entry;
    numbers.push(ROLE_NUMBERS[role], TYPE_NUMBERS.get(node.dtype) as number, node.size);
    if (role === "byproduct") node.seen = true;
    if (role !== "computed") continue;
    node.seen = true;
    describeRecipe(traced, node.recipe as Formula | Task);
    for (const source of entry.sources) {
      numbers.push(source.slot);
      entry.apart ||= source.changes && 8 * node.size <= source.node.size;
    }
    numbers.push(Number(entry.keep));
    for (const output of entry.outputs ?? NONE) numbers.push(output?.slot ?? -1);
  }
  return traced;
}

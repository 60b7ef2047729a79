/** Lists what an evaluation needs, with equal subexpressions merged, and names the list's structure. */
import { bytesOf } from "../dtype.ts";
import { covers, type Formula, type Node, type Task, type View } from "../graph.ts";

/** Copying an array of this many elements costs more than a launch. */
export const WORTH_A_LAUNCH = 2 ** 16;

/** A node in one evaluation. */
export interface Entry {
  readonly node: Node;
  /** Its place in the list. */
  readonly slot: number;
  /** A `byproduct` is computed by the task of an earlier entry. */
  readonly role: "constant" | "empty" | "stored" | "computed" | "byproduct";
  readonly sources: readonly Entry[];
  /** Whether the node keeps its buffer and drops its recipe. */
  keep: boolean;
  /** Whether it is a small part of a large array that is to change. Apart from its user, it lets that happen in place. */
  apart: boolean;
  /** For a task, an entry for each output. A result that is in memory already has none, and is written to scratch. */
  outputs?: (Entry | undefined)[];
}

export interface Trace {
  /** Each comes after its sources. */
  entries: Entry[];
  /** Traces with one key differ only in their buffers, constants and payloads. */
  key: string;
}

const isInMemory = (node: Node): boolean => !node.recipe || node.storage?.buffer !== undefined;
const isComputed = (node: Node): boolean => node.size > 0 && !isInMemory(node) && node.recipe?.kind !== "constant";

const texts = new Map<string, number>();

function numberOf(text: string): number {
  if (!texts.has(text)) texts.set(text, texts.size);
  return texts.get(text) as number;
}

const layoutKey = ({ shape, strides, offset }: View): string => `${shape}/${strides}/${offset}`;

function signature(node: Node, recipe: Formula | Task): string {
  if (recipe.kind === "task") {
    const outputs = recipe.outputs.map(({ dtype, shape, from }) => `${dtype}/${shape}/${from}`);
    return `${recipe.operation}${JSON.stringify(recipe.params)} ${outputs} ${recipe.inputs.map(layoutKey)}`;
  }
  let text = `${numberOf(recipe.code)} ${node.dtype} ${node.size}`;
  for (const library of recipe.library ?? []) text += `+${numberOf(library)}`;
  for (const view of recipe.inputs)
    text += view.node.size === 1 || covers(view, view.node) ? ":" : `:${layoutKey(view)}`;
  return text;
}

/** What a source is, for finding equal subexpressions. */
function identity({ node: { recipe, dtype }, slot }: Entry): string | number {
  if (recipe?.kind !== "constant") return slot;
  const parts = Array.isArray(recipe.value) ? recipe.value : [recipe.value];
  return `${dtype}=${parts.map((part) => (Object.is(part, -0) ? "-0" : part))}`;
}

/** The nodes that `roots` depend on, oldest first, with those that are to be kept and the large ones that are changed. */
function survey(roots: readonly Node[], maxBufferBytes: number) {
  const [nodes, kept, changed] = [new Set(roots), new Set(roots), new Set<Node>()];
  for (const node of nodes) {
    if (node.failure) throw node.failure;
    if (!node.recipe && node.size > 0 && !node.storage?.buffer) throw new TypeError("the array has been disposed of");
    if (!isComputed(node)) continue;
    for (const source of node.sources) {
      nodes.add(source);
      // A newer node uses an earlier result, so the page must still hold that.
      if (source.seen && !node.seen && source.size * bytesOf(source.dtype) <= maxBufferBytes) kept.add(source);
    }
    if (node.recipe?.kind !== "task") continue;
    for (const { from } of node.recipe.outputs) {
      const table = node.recipe.tables[from ?? -1];
      if (table && table.size >= WORTH_A_LAUNCH) changed.add(table);
    }
  }
  return { nodes: [...nodes].sort((a, b) => a.id - b.id), kept, changed };
}

export function trace(roots: readonly Node[], maxBufferBytes: number): Trace {
  const { nodes, kept, changed } = survey(roots, maxBufferBytes);
  const entries: Entry[] = [];
  const entryOf = new Map<Node, Entry>();
  const equals = new Map<string, Entry>();
  const lines: string[] = [];

  function add(node: Node, role: Entry["role"], sources: readonly Entry[] = []): Entry {
    const entry = { node, slot: entries.length, role, sources, keep: kept.has(node), apart: false };
    entries.push(entry);
    entryOf.set(node, entry);
    return entry;
  }

  function addOutputs(entry: Entry, { results, runsOnce }: Task): string {
    entry.outputs = results.map((node) =>
      node === entry.node ? entry : isComputed(node) ? add(node, "byproduct") : undefined,
    );
    for (const output of entry.outputs) {
      if (output) output.keep ||= runsOnce === true || (results.length > 1 && output.node.owned);
    }
    return entry.outputs.map((output) => output && `${output.slot}${output.keep}`).join();
  }

  function addComputed(node: Node, recipe: Formula | Task): void {
    const sources = node.sources.map((source) => entryOf.get(source) as Entry);
    const text = signature(node, recipe);
    const isMergeable =
      recipe.kind === "formula"
        ? // A formula of constants costs less in each of its users than it would in memory.
          sources.some(({ role }) => role !== "constant")
        : recipe.results.length === 1 && recipe.payload === undefined;
    const meaning = `${text} ${sources.map(identity)}`;
    const equal = isMergeable && !kept.has(node) && equals.get(meaning);
    node.seen = true;
    if (equal) {
      entryOf.set(node, equal);
      return;
    }
    const entry = add(node, "computed", sources);
    if (isMergeable) equals.set(meaning, entry);
    entry.apart =
      changed.size > 0 && node.sources.some((source) => changed.has(source) && 8 * node.size <= source.size);
    const outputs = recipe.kind === "task" ? addOutputs(entry, recipe) : "";
    lines.push(`${text} ${sources.map(({ slot }) => slot)} ${entry.keep ? "k" : entry.apart ? "a" : ""}${outputs}`);
  }

  for (const node of nodes) {
    if (entryOf.has(node)) {
      node.seen = true;
    } else if (isComputed(node)) {
      addComputed(node, node.recipe as Formula | Task);
    } else {
      const role = node.recipe?.kind === "constant" ? "constant" : node.size === 0 ? "empty" : "stored";
      add(node, role);
      lines.push(`${role} ${node.dtype} ${node.size}`);
    }
  }
  return { entries, key: lines.join("\n") };
}

/** Finds equal subexpressions, so that each is computed once. */
import type { Constant, Formula, Task } from "../graph.ts";
import { describeRecipe, type Entry, type Structure } from "./trace.ts";

/** The slots of two constants that a schedule takes to be equal. */
export type Assumption = [number, number];

function valueText({ node }: Entry): string {
  const parts = [(node.recipe as Constant).value].flat();
  return `${node.dtype} ${parts.map((part) => (Object.is(part, -0) ? "-0" : part))}`;
}

export function holds(assumptions: readonly Assumption[], entries: readonly Entry[]): boolean {
  return assumptions.every(([a, b]) => valueText(entries[a] as Entry) === valueText(entries[b] as Entry));
}

function isMergeable({ node: { recipe }, sources }: Entry): boolean {
  if (recipe?.kind === "task") return recipe.results.length === 1 && recipe.payload === undefined;
  // A formula of constants costs less in each of its users than it would in memory.
  return sources.some(({ role }) => role !== "constant");
}

/** Points the users of each repeat at the first of its kind, and gives the entries that are left. */
export function merge(entries: readonly Entry[]): { left: Entry[]; assumptions: Assumption[] } {
  const firsts = new Map<string, Entry>();
  const repeats = new Map<Entry, Entry>();
  const assumptions: Assumption[] = [];
  for (const entry of entries) {
    entry.sources = entry.sources.map((source) => repeats.get(source) ?? source);
    if (entry.role !== "computed" || !isMergeable(entry)) continue;
    const { node, sources } = entry;
    const structure: Structure = { numbers: [node.size], words: [node.dtype] };
    describeRecipe(structure, node.recipe as Formula | Task);
    const operands = sources.map((source) => (source.role === "constant" ? valueText(source) : source.slot));
    const meaning = [structure.numbers, operands, ...structure.words].join("\n");
    const first = firsts.get(meaning) ?? entry;
    firsts.set(meaning, first);
    if (first === entry || entry.keep) continue;
    repeats.set(entry, first);
    for (const [place, { role, slot }] of sources.entries()) {
      if (role === "constant") assumptions.push([slot, (first.sources[place] as Entry).slot]);
    }
  }
  return { left: entries.filter((entry) => !repeats.has(entry)), assumptions };
}

/** Decides which nodes are written to memory, and which are fused into the kernel of the node that uses them. */
import { bytesOf } from "../dtype.ts";
import { covers, type Node, type Recipe, type View } from "../graph.ts";
import { repeatsElements } from "../layout.ts";

/** Limits on one fused expression. Every device takes 1,024 bytes of arguments. */
const MOST_OPERATIONS = 48;
const MOST_ARGUMENT_BYTES = 720;

/** A node that is written to memory. */
export interface Step {
  node: Node;
  /** Whether the node keeps its buffer and drops its recipe. */
  keep: boolean;
  /** The nodes that this step is the last to read, and that are not kept. */
  lastReads: Node[];
  /** A node of `lastReads` that nothing else ever reads. The step may write its result into that node's buffer. */
  mayOverwrite?: Node;
}

export interface Plan {
  steps: Step[];
  /** Nodes that are in memory already and can be computed again, with whether they are now to be kept. */
  found: Map<Node, boolean>;
}

interface Fusion {
  step: Step;
  operations: number;
  argumentBytes: number;
}

/** An index within one fused expression. A node is fused only if all its uses want it at the same site. */
type Site = { fusion: Fusion };

interface Demand {
  /** Where the node is to be fused, or null if the node must be in memory. */
  site: Site | Fusion | null;
  uses: number;
  keep: boolean;
  lastReader?: Step;
}

const isInMemory = (node: Node): boolean => !node.recipe || node.storage?.buffer !== undefined;
const needsNothing = (node: Node): boolean => node.size === 0 || node.recipe?.kind === "constant";

function argumentBytes({ inputs, tables }: Recipe): number {
  const bytes = (view: View): number => {
    if (view.node.recipe?.kind === "constant") return view.node.dtype === "complex128" ? 24 : 8;
    return covers(view, view.node) ? 8 : 16 + 16 * view.shape.length;
  };
  return inputs.reduce((sum, view) => sum + bytes(view), 8 * tables.length);
}

/** The nodes that `roots` depend on, stopping at nodes in memory. Each comes before its inputs. */
function reachable(roots: readonly Node[]): Node[] {
  const nodes = new Set(roots.filter((node) => !needsNothing(node)));
  for (const node of nodes) {
    if (!isInMemory(node)) for (const source of node.sources()) if (!needsNothing(source)) nodes.add(source);
  }
  return [...nodes].sort((a, b) => b.id - a.id);
}

function siteFor(view: View, site: Site): Demand["site"] {
  // A single value does not depend on the index, so all sites of one expression share it.
  if (view.node.size === 1) return site.fusion;
  if (covers(view, view.node)) return site;
  return repeatsElements(view) ? null : { fusion: site.fusion };
}

/** Takes the operation into the expression that wants it, if there is room. */
function join(wanted: Demand["site"], recipe: Recipe): Site | undefined {
  if (!wanted || recipe.kind !== "formula") return undefined;
  const site = "fusion" in wanted ? wanted : { fusion: wanted };
  // Its operands take the place of the pointer to its result.
  const bytes = site.fusion.argumentBytes - 8 + argumentBytes(recipe);
  if (site.fusion.operations >= MOST_OPERATIONS || bytes > MOST_ARGUMENT_BYTES) return undefined;
  site.fusion.operations++;
  site.fusion.argumentBytes = bytes;
  return site;
}

/** The plan keeps the roots, and each earlier result that a newer node uses, since the page must still hold that. */
export function plan(roots: readonly Node[], maxBufferBytes: number): Plan {
  const demands = new Map<Node, Demand>(roots.map((node) => [node, { site: null, uses: 1, keep: true }]));
  const result: Plan = { steps: [], found: new Map() };

  function want(user: Node, step: Step, node: Node, site: Demand["site"]): void {
    if (needsNothing(node)) return;
    const demand = demands.get(node) ?? { site, uses: 0, keep: false };
    demands.set(node, demand);
    demand.uses++;
    if (demand.site !== site) demand.site = null;
    demand.keep ||= node.seen && !user.seen && node.size * bytesOf(node.dtype) <= maxBufferBytes;
    if (!demand.lastReader || demand.lastReader.node.id < step.node.id) demand.lastReader = step;
  }

  for (const node of reachable(roots)) {
    const { recipe } = node;
    const demand = demands.get(node) as Demand;
    demands.delete(node);
    if (!recipe) continue;
    const keep = demand.keep || (recipe.kind === "task" && recipe.runsOnce === true);
    const fused = keep || isInMemory(node) ? undefined : join(demand.site, recipe);
    if (!fused && !keep && demand.lastReader) {
      demand.lastReader.lastReads.push(node);
      if (demand.uses === 1 && demand.lastReader.node.recipe?.tables[0] === node) demand.lastReader.mayOverwrite = node;
    }
    if (isInMemory(node)) {
      result.found.set(node, keep);
      continue;
    }
    const step = fused?.fusion.step ?? { node, keep, lastReads: [] };
    if (!fused) result.steps.push(step);
    const newSite = (bytes: number): Site => ({ fusion: { step, operations: 1, argumentBytes: bytes } });
    // Each input of a task is an expression of its own.
    const shared = fused ?? (recipe.kind === "formula" ? newSite(argumentBytes(recipe)) : undefined);
    for (const view of recipe.inputs)
      want(node, step, view.node, siteFor(view, shared ?? newSite(32 * view.shape.length)));
    for (const table of recipe.tables) want(node, step, table, null);
    node.seen = true;
  }
  result.steps.reverse();
  return result;
}

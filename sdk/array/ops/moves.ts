/** Short changes within one array, such as those of a grid's edges. Several in a row take one launch. */
import { cType } from "../dtype.ts";
import { define } from "../engine/device.ts";
import { loadCode, storeMacro } from "../engine/expression.ts";
import type { Memory } from "../engine/job.ts";
import { constant, type Node, type View } from "../graph.ts";
import movesSource from "../kernels/moves.cl";
import { runsOf, sizeOf } from "../layout.ts";
import { operation } from "../operation.ts";

const MOST_MOVES = 4;
const LONGEST_MOVE = 2048;

/** `places` is as in moves.cl. */
interface Move {
  places: number[];
  count: number;
}

const moves = operation("moves", (job, list: Move[]) => {
  const [array] = job.outputs as [Memory];
  const { dtype } = array;
  const macros = { T: cType(dtype), ...storeMacro(dtype), "LOAD(from, at)": loadCode(dtype, "from", "at") };
  const all = Array.from({ length: MOST_MOVES }, (_, at) => list[at] ?? { places: [0, 0, 0, 0], count: 0 });
  const local = job.device.style === "cpu" ? 1 : job.device.group;
  job.launch(
    job.kernels<"moves">(define(macros) + movesSource).moves,
    local,
    local,
    array,
    all.flatMap(({ places }) => places),
    all.map(({ count }) => count),
    ...all.map((_, at) => job.scalar(Math.min(at, list.length - 1))),
  );
});

/** As `assign`, if `part` is a constant or a short line of the same array. It must not overlap the target. */
export function assignShort(target: View, part: View): Node | undefined {
  const { node } = target;
  const count = sizeOf(target.shape);
  const isConstant = part.node.recipe?.kind === "constant";
  if (count > LONGEST_MOVE || !(isConstant || part.node === node)) return undefined;
  const [to, from] = [runsOf(target), runsOf(part)];
  if (to.length > 1 || from.length > 1) return undefined;
  const places = [target.offset, to[0]?.stride ?? 0, isConstant ? -1 : part.offset, from[0]?.stride ?? 0];
  const value = isConstant ? part : constant(node.dtype, 0);
  // The changes before it can be made again with this one, if only the array itself needs their result.
  const { recipe } = node;
  const joins =
    recipe?.kind === "task" &&
    recipe.operation === "moves" &&
    recipe.inputs.length < MOST_MOVES &&
    node.references === 1;
  const [list, inputs, tables] = joins ? [recipe.params as Move[], recipe.inputs, recipe.tables] : [[], [], [node]];
  const outputs = [{ dtype: node.dtype, shape: [node.size], from: 0 }] as const;
  return moves([...list, { places, count }], { inputs: [...inputs, value], tables, outputs })[0].node;
}

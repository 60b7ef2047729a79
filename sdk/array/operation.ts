/** The table of operations that are not element-wise formulas. */
import type { Job } from "./engine/job.ts";
import { Node, type Output, type Task, type View, viewOf } from "./graph.ts";
import { sizeOf } from "./layout.ts";

export interface Call<Outputs> extends Partial<Pick<Task, "inputs" | "tables" | "payload" | "runsOnce">> {
  outputs: Outputs;
}

export type Operation<Params> = <const Outputs extends readonly Output[]>(
  params: Params,
  call: Call<Outputs>,
) => { -readonly [Place in keyof Outputs]: View };

const OPERATIONS = new Map<string, (job: Job, params: never) => void>();

export function lowerTask(job: Job, { operation: name, params }: Task): void {
  OPERATIONS.get(name)?.(job, params as never);
}

/**
 * Declares an operation. `lower` lists its launches, and runs only when a graph of a new structure is met, so it must
 * depend on nothing but its arguments. `params` is plain JSON. An output that starts `from` a table may take over that
 * table's buffer, so an input that views the same node must not be read where the operation writes.
 */
export function operation<Params>(name: string, lower: (job: Job, params: Params) => void): Operation<Params> {
  if (OPERATIONS.has(name)) throw new Error(`two operations are named ${name}`);
  OPERATIONS.set(name, lower);
  return (params, { inputs = [], tables = [], outputs, payload, runsOnce }) => {
    const results: Node[] = [];
    const task: Task = {
      kind: "task",
      operation: name,
      params,
      inputs,
      tables,
      outputs,
      results,
      payload,
      runsOnce,
    };
    for (const { dtype, shape } of outputs) results.push(new Node(dtype, sizeOf(shape), task));
    return outputs.map(({ shape }, place) => viewOf(results[place] as Node, shape)) as never;
  };
}

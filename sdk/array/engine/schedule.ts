/** Compiles a trace to a list of launches. A schedule names no node, so it serves every trace with the same key. */
import { bytesOf } from "../dtype.ts";
import { type Formula, type Task, viewOf } from "../graph.ts";
import { sizeOf } from "../layout.ts";
import { lowerTask } from "../operation.ts";
import type { Build, Device } from "./device.ts";
import { store } from "./each.ts";
import { fusedEntries } from "./fusion.ts";
import { type Command, Job, type Lowering } from "./job.ts";
import { Memory } from "./memory.ts";
import type { Entry, Trace } from "./trace.ts";

/** A buffer that a step needs. Slots beyond those of the trace's entries are scratch. */
export interface Need {
  slot: number;
  bytes: number;
  /** The slot whose values it starts with. */
  from?: number;
  /** Whether nothing reads `from` any more once the step begins to write. */
  mayTakeOver?: boolean;
}

export interface Step {
  /** The slot of the entry that it computes. */
  slot: number;
  needs: Need[];
  commands: Command[];
  /** The slots that no later step uses. */
  ends: number[];
  /** The most elements of an array that it reads or writes. */
  size: number;
}

export interface Schedule {
  steps: Step[];
  builds: Build[];
}

function compile(device: Device, entries: readonly Entry[]): Schedule {
  const fused = fusedEntries(entries);
  const lastUsers = new Map<number, Step>();
  let slots = entries.length;

  function lower(entry: Entry, recipe: Formula | Task): Step {
    const step: Step = { slot: entry.slot, needs: [], commands: [], ends: [], size: entry.node.size };
    const memoryOf = ({ slot, node }: Entry): Memory => new Memory(slot, node.dtype, node.size);
    const need = (memory: Memory, from?: Entry): Memory => {
      const bytes = memory.size * bytesOf(memory.dtype);
      if (bytes > 0) step.needs.push({ slot: memory.slot, bytes, from: from?.slot });
      lastUsers.set(memory.slot, step);
      return memory;
    };
    const lowering: Lowering = {
      isFused: (source) => fused.has(source) || source === entry,
      scratch: (bytes) => need(new Memory(slots++, "uint8", bytes)),
      valueOf(source) {
        lastUsers.set(source.slot, step);
        step.size = Math.max(step.size, source.node.size);
        return memoryOf(source);
      },
    };
    if (recipe.kind === "formula") {
      const out = need(memoryOf(entry));
      const job = new Job(device, [viewOf(entry.node, recipe.shape)], [entry], [out], lowering);
      store(job, 0, out);
      return Object.assign(step, { commands: job.commands });
    }
    const outputs = recipe.outputs.map(({ dtype, shape, from }, place) => {
      const memory = new Memory(entry.outputs?.[place]?.slot ?? slots++, dtype, sizeOf(shape));
      return need(memory, from === undefined ? undefined : entry.sources[recipe.inputs.length + from]);
    });
    const job = new Job(device, recipe.inputs, entry.sources, outputs, lowering);
    lowerTask(job, recipe);
    return Object.assign(step, { commands: job.commands });
  }

  /** Whether a task reads the slot only as the one table that an output starts from, or as a plain input. */
  function readsOnce({ sources, node }: Entry, slot: number): boolean {
    const { inputs, outputs } = node.recipe as Task;
    const tables = sources.slice(inputs.length);
    const formulas = new Set(sources.filter((source) => fused.has(source)));
    for (const formula of formulas) for (const source of formula.sources) if (fused.has(source)) formulas.add(source);
    return (
      tables.filter((table) => table.slot === slot).length === 1 &&
      outputs.filter(({ from = -1 }) => tables[from]?.slot === slot).length === 1 &&
      ![...formulas].some((formula) => formula.sources.some((source) => source.slot === slot))
    );
  }

  const steps = entries
    .filter((entry) => entry.role === "computed" && !fused.has(entry))
    .map((entry) => lower(entry, entry.node.recipe as Formula | Task));
  for (const [slot, step] of lastUsers) step.ends.push(slot);
  for (const step of steps) {
    for (const need of step.needs) {
      if (need.from === undefined) continue;
      need.mayTakeOver = lastUsers.get(need.from) === step && readsOnce(entries[step.slot] as Entry, need.from);
    }
  }
  const launched = steps.flatMap(({ commands }) => commands.filter((command) => command.kind === "launch"));
  return { steps, builds: [...new Set(launched.map(({ kernel }) => kernel.build))] };
}

/** The schedules that are remembered are bounded by the length of their keys, and by a charge for each command. */
const MOST_WEIGHT = 2 ** 23;
const COMMAND_WEIGHT = 200;

export class Schedules {
  /** How many have been compiled. */
  compiled = 0;
  /** The most recently used is last. */
  readonly #known = new Map<string, { schedule: Schedule; weight: number }>();
  #weight = 0;

  constructor(readonly device: Device) {}

  for({ entries, key }: Trace): Schedule {
    const known = this.#known.get(key) ?? this.#compile(entries, key);
    this.#known.delete(key);
    this.#known.set(key, known);
    for (const [oldKey, { weight }] of this.#known) {
      if (this.#weight <= MOST_WEIGHT) break;
      this.#known.delete(oldKey);
      this.#weight -= weight;
    }
    return known.schedule;
  }

  #compile(entries: readonly Entry[], key: string): { schedule: Schedule; weight: number } {
    const schedule = compile(this.device, entries);
    const weight = schedule.steps.reduce((sum, { commands }) => sum + COMMAND_WEIGHT * commands.length, key.length);
    this.compiled++;
    this.#weight += weight;
    return { schedule, weight };
  }
}

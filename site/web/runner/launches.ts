/**
 * A launch in the everyday API is not awaited, so its error arrives at a later read, with that read's stack. This notes
 * where each launch was made, so that the error can be shown at the line that caused it.
 */
import type { CL, Kernel } from "pagecl";

interface Launch {
  kernel: Kernel;
  global: number[];
  local: number[];
  /** Made for its stack. */
  place: Error;
}

const MOST_LAUNCHES = 5000;
const LAUNCH_ERRORS = /^CL_INVALID_(WORK_|GLOBAL_|KERNEL_ARGS|ARG_)/;

const sizes = (list: number[]): string => (list.length === 1 ? `${list[0]}` : `[${list.join(", ")}]`);

function rangeFault({ kernel, global, local }: Launch): string | undefined {
  if (local.length !== global.length) return undefined;
  const items = local.reduce((product, size) => product * size, 1);
  if (items > kernel.maxWorkGroupSize) {
    return `local: ${sizes(local)} makes work-groups of ${items} work-items, and this kernel takes at most ${kernel.maxWorkGroupSize} on this device.`;
  }
  if (global.some((size, axis) => size % (local[axis] as number) > 0)) {
    return `global: ${sizes(global)} is not a multiple of local: ${sizes(local)}. Pick a local size that divides it, or leave local out.`;
  }
  return undefined;
}

export class Launches {
  private notesLeft = MOST_LAUNCHES;
  private readonly noted = new Map<string, Launch>();

  watch(cl: CL): void {
    const open = cl.open.bind(cl);
    cl.open = async (...options) => {
      const gpu = await open(...options);
      const build = gpu.build.bind(gpu);
      gpu.build = (async (...source: Parameters<typeof build>) => {
        const program = await build(...source);
        const watched = Object.entries(program.kernels).map(([name, kernel]) => [name, this.watched(kernel)]);
        return Object.assign(program, { kernels: Object.fromEntries(watched) });
      }) as typeof gpu.build;
      return gpu;
    };
  }

  /** A timed call must not pay for stacks, and its warm-up has made the same launches. */
  startCall(timed: boolean): void {
    this.notesLeft = timed ? 0 : MOST_LAUNCHES;
  }

  /** The error at its launch and in the answer's own terms, or as it is if no one launch is to blame. */
  explain(error: unknown): unknown {
    if (!(error instanceof Error) || !LAUNCH_ERRORS.test(error.name)) return error;
    const all = [...this.noted.values()];
    const misfit = /^CL_INVALID_WORK_(GROUP|ITEM)_SIZE$/.test(error.name) ? all.find(rangeFault) : undefined;
    const launch = misfit ?? (all.length === 1 ? all[0] : undefined);
    if (!launch) return error;
    const fault = misfit ? `${rangeFault(misfit)} (${error.name})` : error.message;
    launch.place.message = `The kernel ${launch.kernel.name} did not run. ${fault}`;
    return launch.place;
  }

  private watched(kernel: Kernel): Kernel {
    return new Proxy(kernel, {
      apply: (_, __, values: Parameters<Kernel>) => {
        kernel(...values);
        if (this.notesLeft-- > 0) this.note(kernel, values[0]);
      },
    });
  }

  private note(kernel: Kernel, given: Parameters<Kernel>[0]): void {
    const range = typeof given === "object" && "global" in given ? given : { global: given, local: undefined };
    const [global = [], local = []] = [range.global, range.local].map((list) => [list ?? []].flat());
    const place = new Error();
    const key = `${kernel.name} ${global} ${local} ${place.stack}`;
    if (!this.noted.has(key)) this.noted.set(key, { kernel, global, local, place });
  }
}

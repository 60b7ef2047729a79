/** The API description, parsed. */
import api from "../api.json" with { type: "json" };
import constantValues from "../constants.json" with { type: "json" };
import infoGroups from "../info.json" with { type: "json" };

interface Entry {
  /** `name:type` for each argument. `name?:type` may be left out or null; `type|null` may be null. */
  args: string;
  /** Left out for a call that returns a status. */
  returns?: string;
  /** The group in info.json that the `name` argument picks the result from. */
  info?: string;
  /** A wait list and an event follow the arguments. */
  enqueues?: boolean;
  /** The argument whose memory the command writes. If the command fails, that memory is spoiled. */
  writes?: string;
  /** The call sets the kernel's argument `index`. If it fails, that argument is spoiled. */
  setsArgument?: boolean;
  /** The call also exists on the wire, with the same arguments. */
  wire?: boolean;
  /** The call takes device memory, so it waits while much released memory is still in use. */
  allocates?: boolean;
  /** What the host's handler is given besides the call: the table of "objects", or the session's whole "state". */
  uses?: string;
  doc?: string;
}

export interface Argument {
  name: string;
  type: string;
  optional: boolean;
  nullable: boolean;
}

export interface Call extends Omit<Entry, "args"> {
  name: string;
  args: Argument[];
}

const OBJECTS = {
  platform: { c: "cl_platform_id", cpp: "Ref<Platform>", ts: "CLPlatform" },
  device: { c: "cl_device_id", cpp: "Ref<Device>", ts: "CLDevice" },
  context: { c: "cl_context", cpp: "Ref<Context>", ts: "CLContext" },
  queue: { c: "cl_command_queue", cpp: "Ref<Queue>", ts: "CLCommandQueue" },
  mem: { c: "cl_mem", cpp: "Ref<Memory>", ts: "CLMem" },
  sampler: { c: "cl_sampler", cpp: "Ref<Sampler>", ts: "CLSampler" },
  program: { c: "cl_program", cpp: "Ref<Program>", ts: "CLProgram" },
  kernel: { c: "cl_kernel", cpp: "Ref<Kernel>", ts: "CLKernel" },
  event: { c: "cl_event", cpp: "Ref<Event>", ts: "CLEvent" },
};

/** The type that each kind of OpenCL object has in one language. */
export function objectTypes(language: "c" | "cpp" | "ts"): Record<string, string> {
  return Object.fromEntries(Object.entries(OBJECTS).map(([kind, types]) => [kind, types[language]]));
}

function parseCalls(entries: Record<string, Entry>): Call[] {
  return Object.entries(entries).map(([name, entry]) => {
    const words = `${entry.args}${entry.enqueues ? " waitList?:waitList event?:newEvent" : ""}`.split(" ");
    const args = words.filter(Boolean).map((word): Argument => {
      const [, argument, optional, type, nullable] = /^(\w+)(\?)?:([\w[\]]+)(\|null)?$/.exec(word) ?? [];
      if (!argument || !type) throw new Error(`${name}: cannot read the argument "${word}"`);
      return { name: argument, type, optional: Boolean(optional), nullable: Boolean(optional || nullable) };
    });
    return { ...entry, name, args };
  });
}

/** A `*` in a call stands for each kind of typed array. */
function expandArrays(call: Call): Call[] {
  if (!call.name.includes("*")) return [call];
  return api.arrays.map((kind) => ({
    ...call,
    name: call.name.replace("*", kind),
    returns: call.returns?.replace("*", kind),
  }));
}

export const arrays: string[] = api.arrays;
export const sections: [string, Call[]][] = Object.entries(api.calls).map(([title, of]) => [title, parseCalls(of)]);
export const publicCalls: Call[] = sections.flatMap(([, calls]) => calls);
export const expandedCalls: Call[] = publicCalls.flatMap(expandArrays);
export const wireCalls: Call[] = [...parseCalls(api.wire), ...publicCalls.filter((call) => call.wire)];
export const refused: Record<string, string[]> = api.refused;
export const info: Record<string, Record<string, string[]>> = infoGroups;
export const constants: Record<string, number> = {
  ...constantValues,
  ...Object.fromEntries(arrays.map((kind) => [`CL_SIZE_${kind.toUpperCase()}`, Number(/\d+/.exec(kind)) / 8])),
};

export const BANNER = "Generated from protocol/ by `npx tsx protocol/generate.ts`. Do not edit.";

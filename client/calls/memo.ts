/**
 * The client's memory of calls that have passed. Only the host validates, but a blocking round trip can take
 * milliseconds, so a call goes without one if a call with the same key has succeeded. A key therefore names all that the
 * host's verdict depends on; where that is not known, the key is null and the host is asked. No program may be able to
 * tell whether this memory is on, which `tests/model` checks.
 */
import type { Call, Room } from "../session/request.ts";
import { encodeCall } from "../session/request.ts";
import type { Session } from "../session/session.ts";
import { CL_COMMAND_MAP_BUFFER, CL_COMMAND_READ_BUFFER, CL_COMMAND_WRITE_BUFFER } from "../wire/generated/constants.ts";
import type { CLCommandQueue, CLEvent, CLKernel, CLMem, CLSampler, Handle } from "./handles.ts";
import type { Area } from "./layout.ts";

type Id = number;

export type Key =
  /** The signature alone shows that the call is right. */
  | readonly ["certain"]
  | readonly ["exactly", call: string]
  | readonly ["exists", object: Id]
  | readonly ["image argument", kernel: Id, index: number, type: number, flags: number, image: Id]
  | readonly ["launch", queue: Id, kernel: Id, dimensions: number, local: string, localBytes: string, uniform: boolean]
  | readonly ["range", access: number, command: number, flags: number, buffer: Id]
  | readonly ["area", access: number, mem: Id, geometry: string]
  | readonly ["copy", source: Id, target: Id]
  | readonly ["fill", patternBytes: number, buffer: Id];

export const CERTAIN: Key = ["certain"];
const MOST_KEYS = 8192;
const MOST_WORK_ITEMS = 2 ** 40;
const LINEAR: number[] = [CL_COMMAND_READ_BUFFER, CL_COMMAND_WRITE_BUFFER, CL_COMMAND_MAP_BUFFER];

/** The calls that have passed in one session. */
export class Memo {
  private readonly passed = new Set<string>();
  /**
   * The bytes of all the memory that the page has created. Until that sum or the ids pass `sureUpTo`, the host's limits
   * are sure to allow another creation.
   */
  private spent = 0;
  private sureUpTo = { bytes: Number.POSITIVE_INFINITY, id: Number.POSITIVE_INFINITY };
  private generation = 0;

  constructor(
    private readonly session: Pick<Session, "lastId">,
    readonly enabled: boolean,
  ) {}

  /** Counts memory that the next call creates. */
  spend(bytes: number): void {
    this.spent += bytes;
  }

  /** The next call takes memory that the page cannot count, so the host must be asked again what is left. */
  forgetRoom(): void {
    this.generation++;
    this.sureUpTo.bytes = 0;
  }

  /**
   * Returns a callback for the `room` in the reply to the call that is being queued. That room is counted from this
   * call on, since later calls may have been sent by the time that it arrives.
   */
  roomTaker(): (room: Room) => void {
    const [spent, generation, lastId] = [this.spent, this.generation, this.session.lastId];
    return ([bytes, objects]) => {
      if (generation === this.generation) this.sureUpTo = { bytes: spent + bytes, id: lastId + objects };
    };
  }

  /** `creates` says what the call makes, which the host's limits may not allow a second time. */
  knows(key: Key | null, creates?: "object" | "memory"): boolean {
    if (!key || !this.enabled || (creates && this.session.lastId > this.sureUpTo.id)) return false;
    if (creates === "memory" && this.spent > this.sureUpTo.bytes) return false;
    return key === CERTAIN || this.passed.has(key.join(" "));
  }

  add(key: Key | null): void {
    if (this.passed.size >= MOST_KEYS) this.passed.clear();
    if (key) this.passed.add(key.join(" "));
  }
}

/**
 * Calls on objects that are known to exist can share a key. An object whose creation may have failed puts its id into
 * the key.
 */
const idIfUnconfirmed = ({ ref }: Handle): Id => (ref?.confirmed ? 0 : (ref?.id ?? 0));

export function exactKey(call: Call): Key {
  return ["exactly", encodeCall(call)];
}

/** The key of a call that creates an object, whose own id does not matter. */
export function creationKey([name, , ...rest]: Call): Key {
  return exactKey([name, ...rest]);
}

/** Whether the host will take a wait list on this queue. */
export function isWaitable(queue: CLCommandQueue, waitList: readonly CLEvent[] | null): boolean {
  return !waitList || waitList.every(({ context, ref }) => context === queue.context && (ref?.userStatus ?? 0) >= 0);
}

export function fitsBuffer(mem: CLMem, offset: number, size: number): boolean {
  return !mem.image && size > 0 && offset + size <= mem.size;
}

/** `fits` says that the object is of the kind that the parameter takes. */
export function objectArgumentKey(
  kernel: CLKernel,
  index: number,
  value: CLMem | CLSampler,
  fits: boolean,
): Key | null {
  if (value.context !== kernel.context) return null;
  if ("image" in value && value.image)
    return ["image argument", kernel.id, index, value.image.type, value.flags, idIfUnconfirmed(value)];
  if (!fits) return null;
  return value.ref?.confirmed ? CERTAIN : ["exists", value.id];
}

/**
 * Launches that differ only in their global size are equally valid, if the local size divides both or neither. The
 * kernels of one family share their keys, which name the family by a negative number.
 */
export function launchKey(
  queue: CLCommandQueue,
  kernel: CLKernel,
  dimensions: number,
  offset: number[] | null,
  global: number[],
  local: number[] | null,
): Key | null {
  if (global.length !== dimensions || (offset && offset.length !== dimensions)) return null;
  const { parameters, requiredGroup } = kernel.description;
  let localBytes = "";
  for (let index = 0; index < parameters.length; index++) {
    const argument = kernel.arguments.list[index];
    if (!argument?.confirmed) return null;
    if (parameters[index]?.kind === "local") localBytes += `${argument.value},`;
  }
  let [items, uniform] = [1, true];
  for (let axis = 0; axis < dimensions; axis++) {
    const count = global[axis] ?? 0;
    items *= count;
    uniform &&= count % (local?.[axis] ?? (requiredGroup[axis] || 1)) === 0;
  }
  if (items === 0 || items > MOST_WORK_ITEMS) return null;
  return [
    "launch",
    queue.id,
    idIfUnconfirmed(kernel) || -kernel.family.id,
    dimensions,
    `${local}`,
    localBytes,
    uniform,
  ];
}

/** All ranges that fit in a buffer have one key, so a page that writes row by row asks once. */
export function areaKey(queue: CLCommandQueue, area: Area<CLMem>, access: number): Key | null {
  const { mem, command, origin, region, rowPitch, slicePitch } = area;
  if (mem.context !== queue.context) return null;
  if (!LINEAR.includes(command)) return ["area", access, mem.id, `${[command, origin, region, rowPitch, slicePitch]}`];
  const fits = fitsBuffer(mem, origin[0] ?? 0, region[0] ?? 0);
  return fits ? ["range", access, command, mem.flags, idIfUnconfirmed(mem)] : null;
}

export function copyKey(
  queue: CLCommandQueue,
  source: CLMem,
  target: CLMem,
  from: number,
  to: number,
  size: number,
): Key | null {
  const fit = fitsBuffer(source, from, size) && fitsBuffer(target, to, size);
  const apart = (source.parent ?? source) !== (target.parent ?? target);
  const together = source.context === queue.context && target.context === queue.context;
  return fit && apart && together ? ["copy", idIfUnconfirmed(source), idIfUnconfirmed(target)] : null;
}

export function fillKey(
  queue: CLCommandQueue,
  buffer: CLMem,
  patternBytes: number,
  offset: number,
  size: number,
): Key | null {
  const fits = fitsBuffer(buffer, offset, size) && offset % patternBytes === 0 && size % patternBytes === 0;
  return fits && buffer.context === queue.context ? ["fill", patternBytes, idIfUnconfirmed(buffer)] : null;
}

/** Runs an entry point: reads its arguments, runs its handler or else `cl`'s call of that name, and returns the result. */
import type { BlockingCalls, CLEvent } from "../../core/index.ts";
import { giveAnswer, layOut, type Room } from "./answers.ts";
import { READERS } from "./arguments.ts";
import { commandRunner } from "./calls/commands.ts";
import { typesFor } from "./calls/devices.ts";
import { HANDLERS } from "./calls/index.ts";
import { query } from "./calls/queries.ts";
import { C, fail, statusOf } from "./failure.ts";
import type { Frame } from "./frame.ts";
import { ENTRY_POINTS, type EntryPoint } from "./generated/tables.ts";
import { writeIfWanted, writeInteger } from "./heap.ts";
import { adopt, Entry, type Kind } from "./objects.ts";
import { runtime } from "./runtime.ts";
import { ask, run, type Steps } from "./steps.ts";

const FORMS = ENTRY_POINTS.map(([name, types, result]) => {
  const [form, detail] = `${result}:`.split(":") as [string, string];
  const handler = HANDLERS[name] as ((...values: unknown[]) => Steps<unknown> | undefined) | undefined;
  return {
    name,
    readers: types.map((type) => READERS[type]),
    form,
    detail,
    handler,
    command: name.startsWith("clEnqueue") ? commandRunner(name, types) : undefined,
    eventAt: types.indexOf("newEvent"),
  };
});

/** The last three arguments of a call that fills an array. */
export interface ListRoom {
  count: number;
  address: number;
  countAddress: number;
}

function* list(name: EntryPoint, kind: string, values: unknown[], frame: Frame): Steps {
  const room: ListRoom = { count: frame.next(), address: frame.next(), countAddress: frame.next() };
  const isQuery = name.startsWith("clGet");
  if (isQuery && room.address && room.count === 0) fail(C.CL_INVALID_VALUE, "num_entries is 0");
  if (name.endsWith("IDs") && !room.address && !room.countAddress) fail(C.CL_INVALID_VALUE, "both results are null");
  const found = yield* ask<object[]>(name, ...values);
  const made = isQuery ? [] : found.map((handle) => adopt(kind as Kind, handle, values[0]));
  const fits = isQuery || room.count >= found.length;
  if (!room.address || !fits) for (const entry of made) entry.release();
  if (room.address && !fits) fail(C.CL_INVALID_VALUE, `there are ${found.length}, and room for ${room.count}`);
  if (room.address) layOut(kind, found.slice(0, room.count)).write(room.address);
  writeIfWanted(room.countAddress, 4, found.length);
}

/** Returns the pointer, for a call that makes one. */
function* perform(number: number, values: unknown[], frame: Frame): Steps<number> {
  const { name, form, detail, handler, command, eventAt } = FORMS[number] as (typeof FORMS)[number];
  if (name === "clGetDeviceIDs" || name === "clCreateContextFromType") values[1] = yield* typesFor(values[1] as number);
  if (form === "info") {
    const room: Room = { size: frame.next(), address: frame.next(), sizeAddress: frame.next() };
    const answer = yield* query(name, detail, values, room);
    if (answer) giveAnswer(answer, room);
    return 0;
  }
  if (form === "list") {
    yield* list(name, detail, values, frame);
    return 0;
  }
  const eventAddress = eventAt < 0 ? 0 : (values[eventAt] as number);
  const event = eventAddress ? yield* ask<CLEvent>("createEvent") : null;
  if (eventAt >= 0) values[eventAt] = event;
  const call = name as keyof BlockingCalls;
  const start = () => (handler ? handler(...values) : form === "status" ? run(call, ...values) : ask(call, ...values));
  const steps = command ? command(values, start) : start();
  const result = steps && (yield* steps);
  if (event) writeInteger(eventAddress, runtime.pointerBytes, adopt("event", event, values[0]).pointer);
  if (form !== "object") return form === "pointer" ? (result as number) : 0;
  return (result instanceof Entry ? result : adopt(detail as Kind, result as object, values[0])).pointer;
}

export function* dispatch(number: number, frame: Frame): Steps<number> {
  const { name, form, readers } = FORMS[number] as (typeof FORMS)[number];
  const values: unknown[] = [];
  let failure: unknown;
  // Every argument is read even after a bad one, since `errcode_ret` comes last.
  for (const read of readers) {
    try {
      values.push(read(frame));
    } catch (error) {
      failure ??= error;
    }
  }
  const makesPointer = form === "object" || form === "pointer";
  const statusAddress = makesPointer ? frame.next() : 0;
  let [status, pointer] = [C.CL_SUCCESS, 0];
  try {
    if (failure) throw failure;
    pointer = yield* perform(number, values, frame);
  } catch (error) {
    status = statusOf(error, name);
    // A link that fails still gives a program, for its log.
    pointer = (error as { pointer?: number }).pointer ?? 0;
  }
  writeIfWanted(statusAddress, 4, status);
  return makesPointer ? pointer : status;
}

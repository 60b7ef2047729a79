/** Programs. A build ends before its call returns, and then its callback runs, as the specification allows. */
import type { Binaries, Notify } from "../arguments.ts";
import { C, Failure, fail } from "../failure.ts";
import { Order } from "../frame.ts";
import { bytesAt, readString, readWords, writeIfWanted } from "../heap.ts";
import { findHeaders, takeFolders } from "../includes.ts";
import { adopt, type Entry, entryOf, type Given, releaseHandle } from "../objects.ts";
import { ask, run, type Steps } from "../steps.ts";

const POLL_MS = 2;
const sources = new WeakMap<Entry, string>();

function* notifyOf(program: Entry, notify: Notify | null): Steps {
  if (notify) yield { job: [Order.notify, notify.address, program.pointer, notify.userData] };
}

/** `start` builds or compiles, given the options without `-I`, and the headers with their names. */
function* build(
  given: Given,
  options: string | null,
  passed: Map<string, Given>,
  notify: Notify | null,
  start: (options: string, headers: Given[], names: string[]) => Steps,
): Steps {
  const program = entryOf("program", given);
  const { folders, rest } = takeFolders(options ?? "");
  const texts = new Map([...passed].map(([name, header]) => [name, sources.get(entryOf("program", header)) ?? ""]));
  const made = new Map<string, object>();
  let failure: unknown;
  try {
    for (const [name, text] of findHeaders(sources.get(program) ?? "", texts, folders, rest))
      made.set(name, yield* ask<object>("clCreateProgramWithSource", program.parents[0]?.handle, text));
    const headers = [...passed, ...made];
    yield* start(
      rest,
      headers.map(([, header]) => header),
      headers.map(([name]) => name),
    );
  } catch (error) {
    const hasRun = [C.CL_BUILD_PROGRAM_FAILURE, C.CL_COMPILE_PROGRAM_FAILURE].includes((error as Failure).code);
    if (!hasRun) throw error;
    failure = error;
  } finally {
    for (const header of made.values()) releaseHandle("program", header);
  }
  program.answers = folders.length > 0 ? { [C.CL_PROGRAM_BUILD_OPTIONS]: options } : undefined;
  yield* notifyOf(program, notify);
  if (failure) throw failure;
}

function* link(
  context: Given,
  devices: Given[],
  options: string | null,
  inputs: Given[],
  notify: Notify | null,
): Steps<Entry> {
  // With a callback, `cl` returns the program even if the link then fails.
  const handle = yield* ask<object>("clLinkProgram", context, devices, options, inputs, () => {});
  const program = adopt("program", handle, context);
  const [device] = yield* ask<object[]>("clGetProgramInfo", handle, C.CL_PROGRAM_DEVICES);
  const about = <Answer>(name: number): Steps<Answer> => ask("clGetProgramBuildInfo", handle, device, name);
  while ((yield* about(C.CL_PROGRAM_BUILD_STATUS)) === C.CL_BUILD_IN_PROGRESS) yield { pause: POLL_MS };
  const hasFailed = (yield* about(C.CL_PROGRAM_BUILD_STATUS)) !== C.CL_BUILD_SUCCESS;
  const log = hasFailed ? yield* about<string>(C.CL_PROGRAM_BUILD_LOG) : "";
  yield* notifyOf(program, notify);
  if (hasFailed) throw Object.assign(new Failure(C.CL_LINK_PROGRAM_FAILURE, log), { pointer: program.pointer });
  return program;
}

function* createWithBinary(context: Given, devices: Given[], { sizes, addresses, statuses }: Binaries): Steps<object> {
  entryOf("context", context);
  if (!sizes || !addresses) fail(C.CL_INVALID_VALUE, "lengths or binaries is null");
  const lengths = readWords(sizes, devices.length);
  const binaries = readWords(addresses, devices.length).map((address, at) =>
    bytesAt(address, address && lengths[at]).slice(),
  );
  const report = (status: number): void => {
    for (const at of devices.keys()) writeIfWanted(statuses && statuses + 4 * at, 4, status);
  };
  try {
    const program = yield* ask<object>("clCreateProgramWithBinary", context, devices, binaries);
    report(C.CL_SUCCESS);
    return program;
  } catch (error) {
    report((error as Failure).code === C.CL_INVALID_BINARY ? C.CL_INVALID_BINARY : C.CL_INVALID_VALUE);
    throw error;
  }
}

export const programHandlers = {
  *clCreateProgramWithSource(context: Given, source: string): Steps<Entry> {
    const program = adopt("program", yield* ask<object>("clCreateProgramWithSource", context, source), context);
    sources.set(program, source);
    return program;
  },
  clCreateProgramWithBinary: createWithBinary,
  clBuildProgram: (program: Given, devices: Given[], options: string | null, notify: Notify | null) =>
    build(program, options, new Map(), notify, (rest, headers, names) =>
      run("clBuildProgram", program, devices, rest, null, headers, names),
    ),
  clCompileProgram(
    program: Given,
    devices: Given[],
    options: string | null,
    ...others: [Given[], number, Notify | null]
  ): Steps {
    const [given, namesAddress, notify] = others;
    if (given.length > 0 !== namesAddress > 0)
      fail(C.CL_INVALID_VALUE, "headers and their names must be given together");
    const names = readWords(namesAddress, given.length).map(readString);
    // Of two headers with one name, the first counts.
    const passed = new Map(names.map((name) => [name, given[names.indexOf(name)] ?? null]));
    return build(program, options, passed, notify, (rest, headers, all) =>
      run("clCompileProgram", program, devices, rest, headers, all),
    );
  },
  clLinkProgram: link,
};

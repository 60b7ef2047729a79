/** Programs and builds. */

import { CLError, fail } from "../../session/errors.ts";
import { after, type Result } from "../../session/pending.ts";
import type { Call } from "../../session/request.ts";
import { MAX_DATA } from "../../wire/frames.ts";
import * as C from "../../wire/generated/constants.ts";
import { bytesOf } from "../arrays.ts";
import type { Client } from "../client.ts";
import { parseLog, summarize } from "../diagnostics.ts";
import type { Handlers } from "../generated/handlers.ts";
import { type CLContext, type CLDevice, CLProgram } from "../handles.ts";
import type { Callback } from "../values.ts";
import { callBack, info, newRef, orRelease, refOf, releaser, retain } from "./common.ts";

function newProgram(client: Client, context: CLContext, chosen: CLDevice[] | null = null): CLProgram {
  const devices = chosen?.length ? [...new Set(chosen)] : context.facts.get(C.CL_CONTEXT_DEVICES);
  return new CLProgram(newRef(client, context), context).know({
    [C.CL_PROGRAM_CONTEXT]: context,
    [C.CL_PROGRAM_DEVICES]: devices,
    [C.CL_PROGRAM_NUM_DEVICES]: (devices as CLDevice[]).length,
  });
}

/** `call` makes `program` of `bytes`, which go ahead of it in parts. */
function createStaged(client: Client, program: CLProgram, bytes: Uint8Array, call: Call): Result<CLProgram> {
  client.memo.forgetRoom();
  return orRelease(refOf(program), () => {
    // The host must take the staged text, even if an earlier call has failed.
    const asking = client.willWait({ quiet: true });
    for (let at = 0; at < bytes.length; at += MAX_DATA)
      client.session.post(["stage", bytes.subarray(at, at + MAX_DATA)]);
    return after(client.session.ask(call, asking), () => program);
  });
}

function binariesOf(client: Client, program: CLProgram): Result<ArrayBuffer[]> {
  const texts = client.ask<string[]>(["getBinaries", program]);
  return after(texts, (list) => list.map((text) => new TextEncoder().encode(text).buffer));
}

/** Keeps the headers' texts, to quote in diagnostics. */
function noteHeaders(program: CLProgram, headers: CLProgram[] | null, names: string[] | null): void {
  names?.forEach((name, index) => {
    if (name !== "source") program.texts.set(name, headers?.[index]?.texts.get("source") ?? "");
  });
}

function explain(error: unknown, program: CLProgram): never {
  if (!(error instanceof CLError) || !error.log) throw error;
  const diagnostics = parseLog(error.log, program.texts);
  throw new CLError(error.code, summarize(error.log, diagnostics), { log: error.log, diagnostics });
}

/** `start` begins a build of `program`. With `notify`, the result says only whether it has begun. */
function build(client: Client, program: CLProgram, start: Call, notify: Callback | null): Result<unknown> {
  const obstacle = client.mode === "blocking" && !notify && client.session.link.noBlockingBuilds;
  if (obstacle) throw new CLError(C.PAGECL_CANNOT_BLOCK, obstacle, { fatal: true });
  client.memo.forgetRoom();
  program.families = new Map();
  const started = client.ask(start);
  const ended = client.session.ask(["waitForBuild", program], { quiet: true });
  if (notify) return after(started, () => ended.listen(() => callBack(client, notify, program)));
  return after(started, () =>
    after(
      ended,
      () => {},
      (error) => explain(error, program),
    ),
  );
}

export const programHandlers = {
  clCreateProgramWithSource(client, context, source) {
    const program = newProgram(client, context);
    program.texts.set("source", source as string);
    const bytes = new TextEncoder().encode(source as string);
    return createStaged(client, program, bytes, ["createProgram", program, context]);
  },
  clCreateProgramWithBinary(client, context, devices, binaries) {
    const [first, ...others] = binaries.map(bytesOf);
    if (!first?.length || binaries.length !== devices.length || others.some(({ length }) => length === 0))
      fail(C.CL_INVALID_VALUE, "there must be a binary for each device, and none may be empty");
    if (others.some((other) => other.length !== first.length || other.some((byte, at) => byte !== first[at])))
      fail(C.CL_INVALID_BINARY, "the binaries must all come from one program");
    const program = newProgram(client, context, devices);
    return createStaged(client, program, first, ["createProgramWithBinary", program, context, devices]);
  },
  clRetainProgram: retain,
  clReleaseProgram: releaser(C.CL_INVALID_PROGRAM),
  clBuildProgram(client, program, devices, options, notify, headers, names) {
    const common = [program, devices ?? [], options ?? ""];
    if (!headers?.length && !names?.length) return build(client, program, ["build", ...common], notify);
    noteHeaders(program, headers, names);
    return build(client, program, ["buildWithHeaders", ...common, headers ?? [], names ?? []], notify);
  },
  clCompileProgram(client, program, devices, options, headers, names, notify) {
    noteHeaders(program, headers, names);
    return build(
      client,
      program,
      ["compile", program, devices ?? [], options ?? "", headers ?? [], names ?? []],
      notify,
    );
  },
  clLinkProgram(client, context, devices, options, programs, notify) {
    const program = newProgram(client, context, devices);
    const call: Call = ["link", program, context, devices ?? [], options ?? "", programs];
    return orRelease(refOf(program), () => after(build(client, program, call, notify), () => program));
  },
  clUnloadCompiler() {},
  clUnloadPlatformCompiler() {},
  clGetProgramInfo(client, program, name) {
    if (name === C.CL_PROGRAM_BINARIES) return binariesOf(client, program);
    // The host's answers change with each build, so they are not kept.
    if (name !== C.CL_PROGRAM_REFERENCE_COUNT && !program.facts.has(name))
      return client.ask(["clGetProgramInfo", program, name]);
    return info(client, program, name, C.CL_PROGRAM_REFERENCE_COUNT);
  },
  clGetProgramBuildInfo: (client, program, device, name) =>
    client.ask(["clGetProgramBuildInfo", program, device, name]),
} satisfies Partial<Handlers>;

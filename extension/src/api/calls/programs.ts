/** Programs and builds. */

import { CLError } from "../../session/errors.ts";
import type { Call } from "../../session/outbox.ts";
import { after, orUndo, type Result } from "../../session/pending.ts";
import { MAX_DATA } from "../../wire/frames.ts";
import * as C from "../../wire/generated/constants.ts";
import type { Client } from "../client.ts";
import { parseLog, summarize } from "../diagnostics.ts";
import type { Handlers } from "../generated/handlers.ts";
import { type CLContext, type CLDevice, CLProgram } from "../handles.ts";
import type { Callback } from "../values.ts";
import { callBack, info, leaseOf, newLease, release, retain } from "./common.ts";

function newProgram(client: Client, context: CLContext): CLProgram {
  const devices = context.facts.get(C.CL_CONTEXT_DEVICES) as CLDevice[];
  return new CLProgram(newLease(client), context).know({
    [C.CL_PROGRAM_CONTEXT]: context,
    [C.CL_PROGRAM_DEVICES]: devices,
    [C.CL_PROGRAM_BINARIES]: devices.map(() => new ArrayBuffer(0)),
  });
}

function explain(error: unknown, program: CLProgram): never {
  if (!(error instanceof CLError) || !error.log) throw error;
  const diagnostics = parseLog(error.log, program.texts);
  throw new CLError(error.code, summarize(error.log, diagnostics), { log: error.log, diagnostics });
}

/** `start` begins a build of `program`. With `notify`, the result says only whether it has begun. */
function build(client: Client, program: CLProgram, start: Call, notify: Callback | null): Result<unknown> {
  const { session } = client;
  if (!notify) {
    session.post(start);
    return after(
      session.ask(["waitForBuild", program]),
      () => {},
      (error) => explain(unwrap(error, start), program),
    );
  }
  return after(session.ask(start), () => {
    session.ask(["waitForBuild", program], { quiet: true }).listen(() => callBack(client, notify, program));
  });
}

/** The wait reports the failure of `start` as an earlier call's, and to the page both are one call. */
function unwrap(error: unknown, [name]: Call): unknown {
  const prefix = `an earlier ${name} failed: `;
  const isOwn = error instanceof CLError && error.detail.startsWith(prefix);
  return isOwn ? new CLError(error.code, error.detail.slice(prefix.length)) : error;
}

export const programHandlers = {
  clCreateProgramWithSource(client, context, source) {
    const program = newProgram(client, context);
    const bytes = new TextEncoder().encode(source as string);
    program.texts.set("source", source as string);
    for (let at = 0; at < bytes.length; at += MAX_DATA)
      client.session.post(["stage", bytes.subarray(at, at + MAX_DATA)]);
    // The host must take the staged text, even if an earlier call has failed.
    const created = client.session.ask(["createProgram", program, context], { quiet: true });
    return after(
      orUndo(created, () => leaseOf(program).release()),
      () => program,
    );
  },
  clRetainProgram: retain,
  clReleaseProgram: release,
  clBuildProgram: (client, program, devices, options, notify) =>
    build(client, program, ["build", program, devices ?? [], options ?? ""], notify),
  clCompileProgram(client, program, devices, options, headers, names, notify) {
    names?.forEach((name, index) => {
      if (name !== "source") program.texts.set(name, headers?.[index]?.texts.get("source") ?? "");
    });
    return build(
      client,
      program,
      ["compile", program, devices ?? [], options ?? "", headers ?? [], names ?? []],
      notify,
    );
  },
  clLinkProgram(client, context, devices, options, programs, notify) {
    const program = newProgram(client, context);
    const linked = build(client, program, ["link", program, context, devices ?? [], options ?? "", programs], notify);
    return after(
      orUndo(linked, () => leaseOf(program).release()),
      () => program,
    );
  },
  clUnloadCompiler() {},
  clUnloadPlatformCompiler() {},
  clGetProgramInfo(client, program, name) {
    // The host's answers change with each build, so they are not kept.
    if (name !== C.CL_PROGRAM_REFERENCE_COUNT && !program.facts.has(name))
      return client.session.ask(["clGetProgramInfo", program, name]);
    return info(client, program, name, C.CL_PROGRAM_REFERENCE_COUNT);
  },
  clGetProgramBuildInfo: (client, program, device, name) =>
    client.session.ask(["clGetProgramBuildInfo", program, device, name]),
} satisfies Partial<Handlers>;

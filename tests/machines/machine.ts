/** Machines for the settings, and sessions on them. */
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { ORIGIN, PROGRAM } from "../process/host.ts";
import { CONTEXT, QUEUE, Session } from "../process/session.ts";

/** A machine that is this one, reached without ssh. */
export const SERVE = [PROGRAM, "serve", "--stdio"];

export function machine(name, command, fields = {}, origin = ORIGIN) {
  return { name, command, sites: [{ origin, default: fields.default ?? false }], ...fields, default: undefined };
}

/** A script under that name, which stands in for a program. */
export function script(folder, name, text) {
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, name), `#!/bin/sh\n${text}\n`, { mode: 0o755 });
  return join(folder, name);
}

/** The host's next message that is not about waiting. */
export async function outcome(host) {
  for (;;) {
    const message = await host.next();
    if (message?.type !== "waiting") return message;
  }
}

/** A session with a context and a queue, on a host that has been sent its hello. */
export async function sessionOf(host) {
  const session = new Session(host);
  expect(await outcome(host)).toMatchObject({ type: "ready" });
  session.device = (await session.call(["describe"]))[0].devices[0].id;
  await session.call(["createContext", CONTEXT, [session.device]]);
  await session.call(["createQueue", QUEUE, CONTEXT, session.device, 0]);
  return session;
}

export const lost = (pattern, name = "PAGECL_SESSION_LOST") => ({
  type: "closed",
  name,
  message: expect.stringMatching(pattern),
});

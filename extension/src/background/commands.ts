/** What the extension's own pages may ask of the background. */
import { sessionLost } from "../wire/runtime-port.ts";
import { answer, question } from "./consent.ts";
import { type SessionStatus, sessionsIn } from "./session.ts";
import { settings } from "./settings.ts";
import { changeAnswers } from "./tab-memory.ts";

function status(tabId: number): SessionStatus[] {
  return sessionsIn(tabId).flatMap((session) => session.status ?? []);
}

/** Also takes back "once", so that the page cannot simply start again. */
async function stop(tabId: number): Promise<void> {
  await changeAnswers(tabId, ({ allowed }) => allowed.splice(0));
  for (const session of sessionsIn(tabId))
    session.end(sessionLost("The user stopped it from PageCL's toolbar button."));
}

const commands = { question, answer, settings, status, stop };

export type Commands = typeof commands;
export type Command = { name: keyof Commands; args: unknown[] };
export type Outcome = { value: unknown } | { error: string };

export async function runCommand({ name, args }: Command): Promise<Outcome> {
  try {
    return { value: await Reflect.apply(commands[name], undefined, args) };
  } catch (error) {
    return { error: error instanceof Error ? error.message : String(error) };
  }
}

import type { Command, Commands, Outcome } from "../background/commands.ts";

/** Runs one of the background's commands. */
export async function call<Name extends keyof Commands>(
  name: Name,
  ...args: Parameters<Commands[Name]>
): Promise<Awaited<ReturnType<Commands[Name]>>> {
  const outcome = await chrome.runtime.sendMessage<Command, Outcome>({ name, args });
  if ("error" in outcome) throw new Error(outcome.error);
  return outcome.value as Awaited<ReturnType<Commands[Name]>>;
}

/** How the visitor wants the program to be started. The page's address holds it, so a link can fill it in. */
import { split } from "shlex";
import { byId } from "./dom.ts";
import type { Job } from "./messages.ts";

const FIELDS = { args: byId<HTMLInputElement>("arguments"), env: byId<HTMLInputElement>("environment") };

function wordsOf({ value, ariaLabel }: HTMLInputElement): string[] {
  try {
    return split(value);
  } catch {
    throw new Error(`The ${ariaLabel?.toLowerCase()} have a quote that is not closed, or end in a backslash.`);
  }
}

function variableOf(word: string): [string, string] {
  const [, name, value = ""] = /^([^=]+)=(.*)$/s.exec(word) ?? [];
  if (!name) throw new Error(`Write each environment variable as NAME=value, and not as "${word}".`);
  return [name, value];
}

/** An empty value takes the name out. */
export function setInAddress(name: string, value: string): void {
  const address = new URL(location.href);
  if (value) address.searchParams.set(name, value);
  else address.searchParams.delete(name);
  history.replaceState(null, "", address);
}

export function fillFields(): void {
  const given = new URLSearchParams(location.search);
  for (const [name, field] of Object.entries(FIELDS)) field.value = given.get(name) ?? "";
  // A link must not set variables out of the visitor's sight.
  if (FIELDS.env.value) FIELDS.env.closest("details")?.setAttribute("open", "");
}

export function saveFields(): void {
  for (const [name, field] of Object.entries(FIELDS)) setInAddress(name, field.value);
}

/** Throws a sentence for the visitor if a field is mistyped. */
export function readCommand(): Pick<Job, "args" | "environment" | "cpuAsGpu" | "stdin"> {
  const typed = byId<HTMLTextAreaElement>("stdin").value;
  return {
    args: wordsOf(FIELDS.args),
    environment: Object.fromEntries(wordsOf(FIELDS.env).map(variableOf)),
    cpuAsGpu: (new URLSearchParams(location.search).get("cpu_as_gpu") ?? document.body.dataset.cpuAsGpu) === "yes",
    stdin: typed === "" || typed.endsWith("\n") ? typed : `${typed}\n`,
  };
}

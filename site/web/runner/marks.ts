/** Finds the lines of an answer that an error points at. */
import type { CLError } from "pagecl";
import type { Mark } from "./messages.ts";
import { messageOf } from "./values.ts";

export function kernelMarks(error: unknown): Mark[] {
  const diagnostics = (error as Partial<CLError> | undefined)?.diagnostics ?? [];
  return diagnostics
    .filter(({ severity, line }) => line > 0 && (severity === "error" || severity === "warning"))
    .map(({ severity, line, column, message }) => {
      return { file: "kernel", severity: severity === "error" ? "error" : "warning", line, column, message };
    });
}

/** A syntax error has no stack, but the event of an uncaught error has its place. */
function reportedPlace(error: unknown): string {
  let place = "";
  const listener = (event: ErrorEvent) => {
    place = `${event.filename}:${event.lineno}:${event.colno}`;
    event.preventDefault();
  };
  addEventListener("error", listener);
  reportError(error);
  removeEventListener("error", listener);
  return place;
}

export function scriptMarks(error: unknown, url: string): Mark[] {
  if (!(error instanceof Error) || url === "") return [];
  const [, after] = `${error.stack}\n${reportedPlace(error)}`.split(`${url}:`);
  const [, line, column] = /^(\d+):(\d+)/.exec(after ?? "") ?? [];
  if (!line) return [];
  const message = messageOf(error).split("\n")[0] ?? "";
  return [{ file: "script", severity: "error", line: Number(line), column: Number(column), message }];
}

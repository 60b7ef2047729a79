/** Reads a build log. PoCL puts the severity before the place, and other Clang-based drivers after it. */
import type { Diagnostic } from "../session/errors.ts";

const SEVERITY = "(?:fatal )?(error|warning|note)";
const LINE = new RegExp(`^(?:${SEVERITY}: )?(.+?):(\\d+):(\\d+)(?: <Spelling=[^>]*>)?: (?:${SEVERITY}: )?(.*)$`);
const PLACELESS = new RegExp(`^${SEVERITY}: (.*)$`);
const MOST_QUOTED = 5;

/** The compiler counts bytes of UTF-8, and editors count as JavaScript does. This gives the column of each byte. */
function columnsByByte(line: string): number[] {
  const columns = [1];
  let column = 1;
  for (const byte of new TextEncoder().encode(line)) {
    const [continues, startsPair] = [byte >> 6 === 2, byte >= 0xf0];
    column += continues ? 0 : startsPair ? 2 : 1;
    columns.push(column);
  }
  return columns;
}

/** `texts` holds the source and the headers by their names in the log. */
export function parseLog(log: string, texts: ReadonlyMap<string, string>): Diagnostic[] {
  const files = new Map<string, string[]>();
  const lineOf = (file: string, line: number): string => {
    if (!files.has(file)) files.set(file, (texts.get(file) ?? "").replace(/^\uFEFF/, "").split(/\r\n?|\n/));
    return files.get(file)?.[line - 1] ?? "";
  };
  // One long line can have thousands of warnings, so each line is gone through once.
  const columns = new Map<string, number[]>();
  const columnOf = (file: string, line: number, byte: number): number => {
    const key = `${line}:${file}`;
    if (!columns.has(key)) columns.set(key, columnsByByte(lineOf(file, line)));
    const table = columns.get(key) ?? [];
    return table.length > 1 ? (table[Math.min(byte, table.length) - 1] ?? 1) : byte;
  };
  return log.split(/\r?\n/).flatMap((entry): Diagnostic[] => {
    const [, before, file = "", line, bytes, behind, message = ""] = LINE.exec(entry) ?? [];
    const severity = (before ?? behind) as Diagnostic["severity"] | undefined;
    if (severity) {
      const sourceLine = lineOf(file, Number(line));
      const column = columnOf(file, Number(line), Number(bytes));
      return [{ severity, file, line: Number(line), column, message, sourceLine }];
    }
    const [, level, text = ""] = PLACELESS.exec(entry) ?? [];
    return level
      ? [{ severity: level as Diagnostic["severity"], file: "", line: 0, column: 0, message: text, sourceLine: "" }]
      : [];
  });
}

/** The first errors, each with its line and a caret; or the log itself if it names none. */
export function summarize(log: string, diagnostics: readonly Diagnostic[]): string {
  const errors = diagnostics.filter(({ severity }) => severity === "error");
  if (errors.length === 0) return log.trim().slice(0, 2000) || "the compiler failed and gave no reason";
  const quoted = errors.slice(0, MOST_QUOTED).map(({ file, line, column, message, sourceLine }) => {
    if (line === 0) return message;
    const place = `${file === "source" ? "" : `${file}, `}line ${line}, column ${column}`;
    if (sourceLine === "" || sourceLine.length > 240) return `${place}: ${message}`;
    return `${place}: ${message}\n  ${sourceLine}\n  ${sourceLine.slice(0, column - 1).replace(/[^\t]/g, " ")}^`;
  });
  if (errors.length > MOST_QUOTED) quoted.push(`and ${errors.length - MOST_QUOTED} more in the error's log`);
  return quoted.join("\n");
}

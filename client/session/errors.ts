import { CONSTANTS_JSON } from "../wire/generated/constant-list.ts";

export const CONSTANTS: Readonly<Record<string, number>> = JSON.parse(CONSTANTS_JSON);

export interface Diagnostic {
  severity: "error" | "warning" | "note";
  /** "source", or the name of a header. */
  file: string;
  /** From 1; 0 if the compiler names no place. */
  line: number;
  column: number;
  message: string;
  sourceLine: string;
}

export interface ErrorExtras {
  call?: string;
  log?: string;
  diagnostics?: readonly Diagnostic[];
  fatal?: boolean;
  machine?: string | null;
  onTold?(): void;
}

/** The error codes stand first among the constants, ahead of the build statuses that share their numbers. */
function nameOf(code: number): string {
  return Object.keys(CONSTANTS).find((name) => CONSTANTS[name] === code) ?? `CL_ERROR_${code}`;
}

export class CLError extends Error {
  /** The name of the code, such as `CL_INVALID_WORK_GROUP_SIZE`. */
  override readonly name: string;
  /** The compiler's output, if a build failed. */
  readonly log: string;
  readonly diagnostics: readonly Diagnostic[];
  /** The other machine whose session has ended, if that is the failure. */
  readonly machine: string | null;
  /** @internal The session is unusable, so even a call that returns a status throws. */
  readonly fatal: boolean;
  /** @internal See `markTold`. */
  declare onTold?: () => void;

  constructor(
    readonly code: number,
    /** @internal */
    readonly detail: string,
    { call, log = "", diagnostics = [], fatal = false, machine = null, onTold }: ErrorExtras = {},
  ) {
    const name = nameOf(code);
    super(`${name}${call ? ` in ${call}` : ""}: ${detail}`);
    this.name = name;
    this.log = log;
    this.diagnostics = diagnostics;
    this.machine = machine;
    this.fatal = fatal;
    Object.defineProperty(this, "onTold", { value: onTold, writable: true });
  }

  /** The message already starts with the name. */
  override toString(): string {
    return this.message;
  }

  /** @internal The same error, as the failure of `call`. */
  in(call: string): CLError {
    return new CLError(this.code, this.detail, { ...this, onTold: this.onTold, call });
  }
}

/**
 * Says that `error` is about to reach the page's own code. The failure behind it spoils no call that is made from now
 * on, since the page has chosen to go on.
 */
export function markTold<Thrown>(error: Thrown): Thrown {
  if (error instanceof CLError) error.onTold?.();
  return error;
}

export function fail(code: number, detail: string): never {
  throw new CLError(code, detail);
}

/** The error for a link's last message. */
export function closedError(name: string, message: string, machine?: string): CLError {
  const detail =
    name === "PAGECL_SESSION_LOST" && !/^session lost/i.test(message) ? `session lost: ${message}` : message;
  return new CLError(CONSTANTS[name] ?? 0, detail, { fatal: true, machine: machine || null });
}

/** A value as an error message shows it. */
export function show(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value.length > 40 ? `${value.slice(0, 40)}...` : value);
  if (typeof value === "bigint") return `${value}n`;
  if (typeof value === "function") return "a function";
  if (typeof value !== "object" || value === null) return String(value);
  const kind = Object.prototype.toString.call(value).slice(8, -1);
  return `${/^[AEIO]/.test(kind) ? "an" : "a"} ${kind}${"length" in value ? ` of length ${value.length}` : ""}`;
}

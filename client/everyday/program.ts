/** Builds source into a program whose kernels are functions. */

import { parseLog } from "../calls/diagnostics.ts";
import type { CLKernel, CLProgram } from "../calls/handles.ts";
import { requireLive } from "../calls/marshal.ts";
import { scalarRule } from "../calls/scalars.ts";
import { CLError, type Diagnostic, fail, show } from "../session/errors.ts";
import * as C from "../wire/generated/constants.ts";
import { kernelFunction } from "./kernel.ts";
import type { Order } from "./order.ts";
import { free, Resource, type Scope } from "./scope.ts";
import { Struct } from "./struct.ts";
import type { BuildOptions, FieldType, Kernel, Program, StructType } from "./types.ts";

/** With headers a build is a compilation and a link, whose failures have other names. */
const BUILD_CODES: Record<number, number> = {
  [C.CL_COMPILE_PROGRAM_FAILURE]: C.CL_BUILD_PROGRAM_FAILURE,
  [C.CL_LINK_PROGRAM_FAILURE]: C.CL_BUILD_PROGRAM_FAILURE,
  [C.CL_INVALID_COMPILER_OPTIONS]: C.CL_INVALID_BUILD_OPTIONS,
};

/** `suffix` makes it a literal of a float type. */
function literal(value: number, suffix?: string): string {
  if (!Number.isFinite(value)) return `${suffix === "" ? "(double)" : ""}${String(value).toUpperCase()}`;
  if (suffix !== undefined) return `${Object.is(value, -0) ? "-" : ""}${value.toExponential()}${suffix}`;
  // JavaScript prints only the leading digits of a large whole number, and beyond 64 bits C needs a float.
  return Number.isInteger(value)
    ? Math.abs(value) < 2 ** 64
      ? String(BigInt(value))
      : value.toExponential()
    : String(value);
}

function macroText(name: string, value: unknown): string {
  if (typeof value === "string" || typeof value === "bigint") return String(value);
  if (typeof value === "number" || typeof value === "boolean") return literal(Number(value));
  const [[type, number] = [], ...others] = Object.entries(value ?? {});
  if (typeof number === "number" && others.length === 0) {
    if (type === "double") return literal(number, "");
    if (type === "float") {
      const rule = scalarRule(type);
      const held = rule.fit(number);
      if (held !== undefined) return literal(Number(held), "f");
      fail(C.CL_INVALID_BUILD_OPTIONS, `defines.${name} takes ${rule.wanted(number)}, not ${number}`);
    }
  }
  const forms = "a string, a number, a boolean, { float: number } or { double: number }";
  return fail(C.CL_INVALID_BUILD_OPTIONS, `defines.${name} must be ${forms}, not ${show(value)}`);
}

interface Inputs {
  source: string;
  headers: [name: string, text: string][];
  flags: string;
  signal?: AbortSignal;
}

interface Compiled {
  handle: CLProgram;
  kernels: CLKernel[];
  log: string;
  diagnostics: Diagnostic[];
}

async function compile(scope: Scope, { source, headers, flags, signal }: Inputs): Promise<Compiled> {
  const { wait, context, device } = scope;
  const texts = [source, ...headers.map(([, text]) => text)];
  const inputs = await Promise.all(texts.map((text) => wait.clCreateProgramWithSource(context, text)));
  const [main, ...included] = inputs as [CLProgram, ...CLProgram[]];
  let handle: CLProgram | undefined;
  // The host does not start a build whose program has been released, and lets no other wait long for one.
  const abandon = (): void => free(main);
  signal?.addEventListener("abort", abandon);
  try {
    signal?.throwIfAborted();
    const names = headers.map(([name]) => name);
    await (names.length > 0
      ? wait.clCompileProgram(main, null, flags, included, names)
      : wait.clBuildProgram(main, null, flags));
    handle = scope.owned.add(names.length > 0 ? await wait.clLinkProgram(context, null, null, [main]) : main);
    const [kernels, log] = await Promise.all([
      wait.clCreateKernelsInProgram(handle),
      wait.clGetProgramBuildInfo(main, device.handle, C.CL_PROGRAM_BUILD_LOG),
    ]);
    for (const kernel of kernels) scope.owned.add(kernel);
    return { handle, kernels, log, diagnostics: parseLog(log, main.texts) };
  } catch (error) {
    if (!(error instanceof CLError && error.code in BUILD_CODES)) throw error;
    throw new CLError(BUILD_CODES[error.code] as number, error.detail, { ...error, call: "clBuildProgram" });
  } finally {
    signal?.removeEventListener("abort", abandon);
    for (const input of inputs) if (input !== handle) free(input);
  }
}

async function findStruct(scope: Scope, program: CLProgram, name: string): Promise<Struct> {
  const { client } = scope;
  requireLive(client, program, "the program", C.CL_INVALID_PROGRAM);
  const found = client.session.ask<Required<FieldType>>(["describeStruct", program, name], { quiet: true });
  client.session.pump();
  const { byteLength, fields } = await found.promise();
  return new Struct(name, byteLength, fields);
}

class BuiltProgram<Name extends string> extends Resource implements Program<Name> {
  readonly #order: Order;

  constructor(
    order: Order,
    readonly handle: CLProgram,
    readonly kernels: Record<Name, Kernel>,
    readonly log: string,
    readonly diagnostics: Diagnostic[],
    readonly struct: <Fields extends object>(name: string) => Promise<StructType<Fields>>,
  ) {
    super();
    this.#order = order;
  }

  dispose(): void {
    this.#order.post(() => {
      for (const kernel of Object.values<Kernel>(this.kernels)) free(kernel.handle);
      free(this.handle);
    });
  }
}

export async function buildProgram<Name extends string>(
  scope: Scope,
  source: string,
  options: BuildOptions,
): Promise<Program<Name>> {
  const macros = Object.entries(options.defines ?? {}).map(
    ([name, value]) => `"-D${`${name}=${macroText(name, value)}`.replace(/["\\]/g, "\\$&")}"`,
  );
  const inputs = {
    source,
    headers: Object.entries(options.headers ?? {}),
    flags: [...macros, options.options ?? ""].flat().join(" "),
  };
  const { handle, kernels, log, diagnostics } = await compile(scope, { ...inputs, signal: options.signal });

  // A launch cannot wait, so the structs that kernels take by value are found now. Their bytes can be passed regardless.
  const structs = new Map<string, Struct | Error>();
  const parameters = kernels.flatMap(({ description }) => description.parameters);
  const names = [...new Set(parameters.filter(({ kind }) => kind === "struct").map(({ type }) => type))];
  for (const name of names) structs.set(name, await findStruct(scope, handle, name).catch((error: Error) => error));
  const struct = async <Fields extends object>(name: string): Promise<StructType<Fields>> =>
    (await findStruct(scope, handle, name)) as StructType as StructType<Fields>;

  const functions: Record<string, Kernel> = Object.create(null);
  for (const kernel of kernels) functions[kernel.description.name] = kernelFunction(scope, kernel, structs);
  return new BuiltProgram(
    scope.order,
    handle,
    Object.freeze(functions) as Record<Name, Kernel>,
    log,
    diagnostics,
    struct,
  );
}

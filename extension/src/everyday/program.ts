/** Builds source into a program whose kernels are functions. */
import { parseLog } from "../api/diagnostics.ts";
import type { CLProgram } from "../api/handles.ts";
import { type Diagnostic, fail, show } from "../session/errors.ts";
import { CL_INVALID_BUILD_OPTIONS, CL_PROGRAM_BUILD_LOG } from "../wire/generated/constants.ts";
import { kernelFunction } from "./kernel.ts";
import { free, Resource, type Scope } from "./scope.ts";
import type { BuildOptions, Kernel, Program } from "./types.ts";

function defineOption([name, value]: [string, unknown]): string {
  if (!["string", "number", "bigint", "boolean"].includes(typeof value)) {
    fail(CL_INVALID_BUILD_OPTIONS, `defines.${name} must be a string, a number or a boolean, not ${show(value)}`);
  }
  const special = typeof value === "number" && !Number.isFinite(value);
  const text = special ? String(value).toUpperCase() : String(typeof value === "boolean" ? Number(value) : value);
  return `"-D${`${name}=${text}`.replace(/["\\]/g, "\\$&")}"`;
}

class BuiltProgram<Name extends string> extends Resource implements Program<Name> {
  constructor(
    readonly handle: CLProgram,
    readonly kernels: Record<Name, Kernel>,
    readonly log: string,
    readonly diagnostics: Diagnostic[],
  ) {
    super();
  }

  dispose(): void {
    for (const kernel of Object.values<Kernel>(this.kernels)) free(kernel.handle);
    free(this.handle);
  }
}

export async function buildProgram<Name extends string>(
  scope: Scope,
  source: string,
  options: BuildOptions,
): Promise<Program<Name>> {
  const { wait, context, device } = scope;
  const flags = [...Object.entries(options.defines ?? {}).map(defineOption), options.options ?? ""].join(" ");
  const headers = Object.entries(options.headers ?? {});
  const texts = [source, ...headers.map(([, text]) => text)];
  const inputs = await Promise.all(texts.map((text) => wait.clCreateProgramWithSource(context, text)));
  const [main, ...included] = inputs as [CLProgram, ...CLProgram[]];
  let built: CLProgram | undefined;
  // The host does not start a build whose program has been released, and lets no other wait long for one.
  const abandon = (): void => free(main);
  options.signal?.addEventListener("abort", abandon);
  try {
    options.signal?.throwIfAborted();
    if (headers.length > 0)
      await wait.clCompileProgram(
        main,
        null,
        flags,
        included,
        headers.map(([name]) => name),
      );
    else await wait.clBuildProgram(main, null, flags);
    built = scope.owned.add(headers.length > 0 ? await wait.clLinkProgram(context, null, null, [main]) : main);
    const [handles, log] = await Promise.all([
      wait.clCreateKernelsInProgram(built),
      wait.clGetProgramBuildInfo(main, device.handle, CL_PROGRAM_BUILD_LOG),
    ]);
    const kernels: Record<string, Kernel> = Object.create(null);
    for (const handle of handles) kernels[handle.description.name] = kernelFunction(scope, scope.owned.add(handle));
    return new BuiltProgram(built, Object.freeze(kernels) as Record<Name, Kernel>, log, parseLog(log, main.texts));
  } finally {
    options.signal?.removeEventListener("abort", abandon);
    for (const input of inputs) if (input !== built) free(input);
  }
}

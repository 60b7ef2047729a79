/** Gives a page its `cl`, whether or not the visitor has installed anything. */
import type { CL } from "../../client/everyday/types.ts";
import type { BuiltIn } from "../built-in/index.ts";

export interface LoadOptions {
  /** Takes the built-in devices even if the extension is there, which shows no prompt. */
  builtIn?: boolean;
  /** The address of a file from `saveKernels`. The programs in it are built with no compiler. */
  kernels?: string | URL;
  /** Keeps each program that the built-in devices build, for `saveKernels`. */
  record?: boolean;
  /** Hears how many bytes of the compiler have arrived, if a build has to fetch it. */
  onProgress?(progress: { loaded: number; total: number }): void;
}

const OPTIONS = ["builtIn", "kernels", "record", "onProgress"];

let builtIn: Promise<BuiltIn> | undefined;

/** Whether the extension is in this page. It starts nothing; `cl.ready()` tells whether the host works too. */
export function isInstalled(): boolean {
  return typeof globalThis.pagecl?.open === "function";
}

/** The extension's `cl`, if its host works, the visitor agrees, and there is a device. */
async function installed(): Promise<CL | undefined> {
  const cl = isInstalled() ? globalThis.pagecl : undefined;
  const devices = await cl?.devices().catch(() => []);
  return devices?.length ? cl : undefined;
}

async function startBuiltIn(): Promise<BuiltIn> {
  try {
    const { BuiltIn, createWebCL } = await import("../built-in/index.ts");
    const started = new BuiltIn();
    // The extension's names are on the window's prototype, so the page's own are the only ones that it has itself.
    const isTaken = (name: string): boolean =>
      Object.hasOwn(globalThis, name) && Reflect.get(globalThis, name) !== undefined;
    for (const [name, value] of Object.entries({ cl: started.cl, ...createWebCL(started.cl) })) {
      if (!isTaken(name)) Reflect.set(globalThis, name, value);
    }
    return started;
  } catch (error) {
    builtIn = undefined;
    throw error;
  }
}

/**
 * Resolves to the extension's `cl` if it is there, is allowed and has a device, and otherwise to one for the built-in
 * devices. In that case it also defines `cl` and `webcl`, unless the page has its own. If it rejects, it can be retried.
 */
export async function load(options: LoadOptions = {}): Promise<CL> {
  const stray = Object.keys(options).find((name) => !OPTIONS.includes(name));
  if (stray) throw new TypeError(`the options of load() are { ${OPTIONS.join(", ")} }, not { ${stray} }`);
  const native = options.builtIn ? undefined : await installed();
  if (native) return native;
  builtIn ??= startBuiltIn();
  const started = await builtIn;
  if (options.record) started.record();
  if (options.onProgress) started.listeners.add(options.onProgress);
  const kernels =
    options.kernels && new URL(options.kernels, globalThis.document?.baseURI ?? globalThis.location?.href);
  if (kernels) await started.addKernels(kernels.href);
  await started.cl.ready();
  return started.cl;
}

/**
 * The programs that have been built since `load({ record: true })`, as a file for `load({ kernels })`. It
 * holds them for both built-in devices, or for the one of `type`.
 */
export async function saveKernels({ type }: { type?: "cpu" | "gpu" } = {}): Promise<Uint8Array<ArrayBuffer>> {
  if (!builtIn) throw new Error("saveKernels() needs load({ builtIn: true, record: true }) before the first build");
  if (type !== undefined && type !== "cpu" && type !== "gpu")
    throw new TypeError(`type must be cpu or gpu, not ${type}`);
  return (await builtIn).saveKernels(type ? [type] : ["cpu", "gpu"]);
}

/** The compiler: OpenCL C in, and a WebAssembly module out. */
import { staticBytesOf } from "./binary.ts";
import {
  type BuildRequest,
  type BuildResult,
  type Executable,
  type Kernel,
  type LoadCompiler,
  MANIFEST,
  type Manifest,
} from "./contract.ts";
import { BuildFailure, decode, generate, runPass, simplify, translate } from "./toolchain.ts";

interface Tools {
  llvm: WebAssembly.Module;
  passes: WebAssembly.Module;
  header: Uint8Array;
  library: Uint8Array;
  libm: Uint8Array;
}

type Described = Omit<Kernel, "localBytes" | "frameBytes" | "stackBytes">;
type Sizes = Record<string, Pick<Kernel, "localBytes" | "frameBytes">>;

/** More than any chain of musl's mathematical functions needs. */
const LIBM_STACK_BYTES = 2048;

const EMPTY = new Uint8Array();

/** Nothing is recursive, so a kernel's stack is at most its own frame and that of every function that is no kernel. */
function stackBytesOf(kernel: string, frames: Map<string, number>): number {
  const usable = [...frames].filter(([name]) => name === `run.${kernel}` || !name.startsWith("run."));
  return usable.reduce((sum, [, bytes]) => sum + bytes, LIBM_STACK_BYTES);
}

async function executableOf(
  tools: Tools,
  linked: Uint8Array,
  kernels: Described[],
  plain = false,
): Promise<Executable> {
  const simplified = await simplify(tools.llvm, linked);
  const [lowered = EMPTY, json] = await runPass(tools.passes, plain ? "lower-plain" : "lower", [simplified]);
  const { wasm, frames } = await generate(tools.llvm, tools.libm, lowered);
  const sizes: Sizes = JSON.parse(decode(json));
  const complete = (kernel: Described) =>
    ({ ...kernel, ...sizes[kernel.name], stackBytes: stackBytesOf(kernel.name, frames) }) as Kernel;
  return { wasm, staticBytes: staticBytesOf(wasm), kernels: kernels.map(complete) };
}

async function build(tools: Tools, { units, stage, plainBarriers }: BuildRequest): Promise<BuildResult> {
  let log = "";
  try {
    const modules = [];
    for (const unit of units) {
      const { ir, warnings } = await translate(tools.llvm, tools.header, unit);
      modules.push(ir);
      log += warnings;
    }
    if (stage !== "executable") return { ok: true, log };
    const [errors, linked = EMPTY, kernels] = await runPass(tools.passes, "link", [tools.library, ...modules]);
    if (errors?.length) throw new BuildFailure(decode(errors));
    return { ok: true, log, executable: await executableOf(tools, linked, JSON.parse(decode(kernels)), plainBarriers) };
  } catch (error) {
    if (!(error instanceof BuildFailure)) throw error;
    return { ok: false, log: log + error.message };
  }
}

export const loadCompiler: LoadCompiler = async (read) => {
  const { files }: Manifest = JSON.parse(decode(await read(MANIFEST)));
  const unpack = async (start: string) => {
    const name = files.find((file) => file.name.startsWith(`${start}-`))?.name ?? start;
    const packed = new Blob([(await read(name)) as Uint8Array<ArrayBuffer>]);
    const stream = packed.stream().pipeThrough(new DecompressionStream("gzip"));
    return new Uint8Array(await new Response(stream).arrayBuffer());
  };
  const [llvm, passes, header, library, libm] = await Promise.all([
    unpack("llvm").then(WebAssembly.compile),
    unpack("passes").then(WebAssembly.compile),
    unpack("header"),
    unpack("library"),
    unpack("libm"),
  ]);
  return { build: (request) => build({ llvm, passes, header, library, libm }, request) };
};

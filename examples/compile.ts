/** The parts of the gallery that need Emscripten. */
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { build } from "esbuild";
import { builtInAt } from "../sdk/built-in/build.ts";
import { emscripten, PORT } from "../tools/emscripten.ts";
import { ROOT } from "../tools/shell.ts";

/** Adds the C example's program to a built gallery, whose built-in device it shares. */
export async function compileCExample(gallery: string): Promise<void> {
  const page = join(gallery, "c-program/collatz.html");
  const args = ["collatz.c", "--embed-file", "collatz.cl", `${PORT}:built_in=..`, "-o", page];
  await emscripten("emcc", args, join(import.meta.dirname, "c-program"));
}

/** Adds the examples' kernels, compiled for the built-in device. */
export async function compileKernels(gallery: string): Promise<void> {
  const outfile = join(ROOT, "build/record-kernels.mjs");
  await build({
    entryPoints: [join(import.meta.dirname, "kernels.ts")],
    outfile,
    bundle: true,
    format: "esm",
    target: "es2022",
    plugins: [builtInAt("./npm/built-in")],
    inject: [join(ROOT, "sdk/built-in/shims.ts")],
    loader: { ".cl": "text" },
  });
  const { recordKernels }: typeof import("./kernels.ts") = await import(pathToFileURL(outfile).href);
  const kernels = await recordKernels();
  // A C program's page looks for a file of the program's name.
  for (const file of ["kernels.bin", "c-program/collatz.kernels"]) writeFileSync(join(gallery, file), kernels);
}

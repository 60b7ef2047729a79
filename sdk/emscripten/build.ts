/** Writes the npm package's folder for C and C++ programs. It needs no Emscripten: the port compiles the library. */
import { execFileSync } from "node:child_process";
import { copyFileSync, cpSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { type BuildOptions, build } from "esbuild";
import { ROOT } from "../../tools/shell.ts";
import { builtInAt } from "../built-in/build.ts";
import { buildLibrary } from "./library/build.ts";

const SOURCE = import.meta.dirname;

async function bundle(file: string, define?: BuildOptions["define"]): Promise<string> {
  const entryPoints = [join(SOURCE, "page", file)];
  const { outputFiles } = await build({
    entryPoints,
    bundle: true,
    write: false,
    minify: true,
    target: "es2023",
    define,
    // The port fills in the folder.
    plugins: [builtInAt("@FOLDER@/pagecl-built-in")],
  });
  return outputFiles.map(({ text }) => text).join("");
}

/** The page is one file, with its scripts and its style. */
async function page(): Promise<string> {
  const notice = `/* Contains shlex. ${readFileSync(join(ROOT, "node_modules/shlex/LICENSE"), "utf8")}*/\n`;
  const workers = {
    WORKER_SOURCE: JSON.stringify(await bundle("worker.ts")),
    RELAY_SOURCE: JSON.stringify(await bundle("relay.ts")),
  };
  const script = notice + (await bundle("main.ts", workers));
  const style = await bundle("style.css");
  return readFileSync(join(SOURCE, "page/page.html"), "utf8")
    .replace('<link rel="stylesheet" href="style.css">', () => `<style>${style}</style>`)
    .replace('<script type="module" src="main.ts"></script>', () => `<script type="module">${script}</script>`);
}

/** Copies Khronos's headers from where the C++ compiler finds them. */
function copyHeaders(target: string): void {
  const rule = execFileSync("c++", ["-M", "-DCL_TARGET_OPENCL_VERSION=300", "-xc", "-"], {
    input: "#include <CL/cl.h>",
    encoding: "utf8",
  });
  const [header = ""] = /\S+\/CL\/cl\.h/.exec(rule) ?? [];
  cpSync(dirname(header), target, { recursive: true, dereference: true });
  // They are under the Apache License 2.0, whose text must go with them. TypeScript has a plain copy.
  copyFileSync(join(ROOT, "node_modules/typescript/LICENSE.txt"), join(target, "LICENSE"));
}

export async function buildForEmscripten(outdir: string): Promise<void> {
  mkdirSync(join(outdir, "lib"), { recursive: true });
  // It is empty, and is there for CMake to find.
  writeFileSync(join(outdir, "lib/libOpenCL.a"), "!<arch>\n");
  // Python leaves this beside a port that has been used.
  writeFileSync(join(outdir, ".npmignore"), "__pycache__\n");
  writeFileSync(join(outdir, "page.html"), await page());
  for (const file of ["pagecl.py", "pagecl.cmake"]) copyFileSync(join(SOURCE, file), join(outdir, file));
  for (const name of ["cc", "c++", "gcc", "g++"]) cpSync(join(SOURCE, "compiler.sh"), join(outdir, "bin", name));
  copyHeaders(join(outdir, "include/CL"));
  await buildLibrary(join(outdir, "library"));
}

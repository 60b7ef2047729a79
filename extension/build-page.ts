/** Bundles the script that runs in the page's world. */
import { type BuildOptions, build } from "esbuild";
import workspace from "../package.json" with { type: "json" };

async function bundle(entry: string, options: BuildOptions = {}): Promise<string> {
  const { outputFiles } = await build({
    absWorkingDir: import.meta.dirname,
    entryPoints: [entry],
    bundle: true,
    format: "iife",
    target: "es2023",
    minify: true,
    logLevel: "warning",
    ...options,
    write: false,
  });
  return outputFiles[0]?.text ?? "";
}

export async function buildPage(): Promise<string> {
  const define = {
    FILE_WORKER_SOURCE: JSON.stringify(await bundle("src/lanes/file-worker.ts")),
    VERSION: JSON.stringify(workspace.version),
  };
  const client = await bundle("client.ts", { globalName: "client", define });
  return `{const loadClient=function(){${client}return client};${await bundle("page.ts")}}\n`;
}

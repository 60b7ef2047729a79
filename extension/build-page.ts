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
    FILE_WORKER_SOURCE: JSON.stringify(await bundle("lanes/file-worker.ts")),
    STRIPE_WORKER_SOURCE: JSON.stringify(await bundle("lanes/stripes/stripe-worker.ts")),
    VERSION: JSON.stringify(workspace.version),
  };
  const client = await bundle("client.ts", { globalName: "client", define });
  // The client uses the built-ins that the page started with, whatever a library puts in their place later.
  const builtIns = "const{JSON,Promise,Map,Set,WeakMap,Symbol,Reflect,CustomEvent,TextEncoder,TextDecoder}=globalThis;";
  return `{${builtIns}const loadClient=function(){${client}return client};${await bundle("page.ts")}}\n`;
}

import { join } from "node:path";
import { emscripten, PORT } from "../tools/emscripten.ts";

/** Adds the C example's program to a built gallery. */
export async function compileCExample(gallery: string): Promise<void> {
  const page = join(gallery, "c-program/collatz.html");
  const args = ["collatz.c", "--embed-file", "collatz.cl", PORT, "-o", page];
  await emscripten("emcc", args, join(import.meta.dirname, "c-program"));
}

/**
 * Makes `npm install GIT_URL` work. npm runs this in a throwaway clone within its cache, and then packs that clone, so this
 * builds the package and moves it to the top. npm also runs this in an ordinary checkout, which it leaves alone.
 */
import { cpSync, existsSync, readdirSync, readFileSync, realpathSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "../tools/shell.ts";

const cache = process.env.npm_config_cache;
const isThrowaway = cache && existsSync(cache) && ROOT.startsWith(join(realpathSync(cache), "_cacache"));

if (isThrowaway) {
  const { turnOnBuiltIn } = await import("./built-in/build.ts");
  await turnOnBuiltIn();
  await import("./build.ts");
  const built = join(ROOT, "build/npm");
  const manifest = JSON.parse(readFileSync(join(built, "package.json"), "utf8"));
  cpSync(built, ROOT, { recursive: true });
  writeFileSync(join(ROOT, "package.json"), JSON.stringify({ ...manifest, files: readdirSync(built) }, null, 2));
}

/** npm builds the package from a clone of the repository. */
import { execFile } from "node:child_process";
import { cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, onTestFinished, test } from "vitest";
import { ROOT } from "../../tools/shell.ts";

/** The clone gets links to the toolchain and to what that has compiled, which would take many minutes. */
const REUSED = ["conda", "debian", "browser", "compiler"];

const SCRIPT = `import { load } from "pagecl";
  import { arrays } from "pagecl/array";
  console.log(await arrays(await (await load()).open()).arange(101).sum().item());`;

const run = async (cwd, program, ...args) => (await promisify(execFile)(program, args, { cwd })).stdout;

test("the package that is installed from a git URL has the packed one's files, and computes", async () => {
  const folder = mkdtempSync(join(tmpdir(), "pagecl-git-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const [repository, app] = ["repository", "app"].map((name) => join(folder, name));
  const files = (await run(ROOT, "git", "ls-files", "-z", "-co", "--exclude-standard")).split("\0");
  for (const file of files.filter((name) => name && existsSync(join(ROOT, name)))) {
    cpSync(join(ROOT, file), join(repository, file));
  }
  mkdirSync(join(repository, "build"));
  for (const name of REUSED) symlinkSync(join(ROOT, "build", name), join(repository, "build", name));
  await run(repository, "git", "init");
  await run(repository, "git", "add", "--force", ".");
  await run(repository, "git", "-c", "user.name=Test", "-c", "user.email=test@example.test", "commit", "-qm", "All");

  mkdirSync(app);
  writeFileSync(join(app, "package.json"), "{}");
  writeFileSync(join(app, "main.mjs"), SCRIPT);
  await run(app, "npm", "install", "--prefer-offline", "--no-audit", `git+file://${repository}`);
  expect(readdirSync(join(app, "node_modules/pagecl"))).toEqual(readdirSync(join(ROOT, "build/npm")));
  expect(await run(app, process.execPath, "main.mjs")).toBe("5050\n");
});

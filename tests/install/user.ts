/** A made-up user whose home has spaces, quotes and non-ASCII letters in its path, as every test here should meet. */
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";
import { HOST_PROGRAM } from "../../tools/browser/launch.ts";

export const MANIFEST = "org.pagecl.host.json";
export const CHROMIUM_MANIFEST = `.config/chromium/NativeMessagingHosts/${MANIFEST}`;
export const FIREFOX_MANIFEST = `.mozilla/native-messaging-hosts/${MANIFEST}`;

export function put(file: string, content: string, mode = 0o644) {
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, content, { mode });
  return file;
}

export const readJson = (file: string) => JSON.parse(readFileSync(file, "utf8"));

/** `programs` are the only ones on the user's PATH. */
export function newUser(...programs: string[]) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "pagecl-install-")));
  onTestFinished(() => rmSync(root, { recursive: true, force: true }));
  const home = join(root, "Zoë O'Brien 富澤");
  mkdirSync(home);
  for (const program of programs) put(join(root, "bin", program), "#!/bin/sh\n", 0o755);
  const env: NodeJS.ProcessEnv = { HOME: home, PATH: join(root, "bin") };

  const run = (program: string, ...args: string[]) => {
    const { status, stdout, stderr } = spawnSync(program, args, { env, cwd: home, encoding: "utf8", timeout: 150_000 });
    return { status, text: stdout + stderr };
  };
  return {
    root,
    home,
    env,
    run,
    pagecl: (...args: string[]) => run(HOST_PROGRAM, ...args),
    at: (...path: string[]) => join(home, ...path),
    listing: () => readdirSync(home, { recursive: true, encoding: "utf8" }).sort(),
  };
}

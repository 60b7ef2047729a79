/** One Wine prefix, whose user has a space and letters outside ASCII in the name. */
import { spawn } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { WINDOWS_TREE } from "../../../packaging/windows/setup.ts";
import { isRunning, procText } from "../../../tools/processes.ts";
import { ROOT } from "../../../tools/shell.ts";
import { DRIVERS } from "../drivers/installed.ts";

export const WINE = "/usr/lib/wine/wine64";
export const HOST = join(WINDOWS_TREE, "pagecl.exe");
export const USER = "Zoë 富澤";

export const windowsPath = (path: string) => `Z:${path.replaceAll("/", "\\")}`;

export function newPrefix() {
  const root = join(mkdtempSync(join(tmpdir(), "pagecl-wine-")), "prefix");
  const env = {
    PATH: process.env.PATH,
    HOME: join(root, ".."),
    USER,
    LC_ALL: "C.UTF-8",
    WINEPREFIX: root,
    WINEDEBUG: "-all",
    // Without the debugger, a crash ends its process at once.
    WINEDLLOVERRIDES: "mscoree,mshtml,winemenubuilder.exe,winedbg.exe=d",
    // The driver is Linux's, and sees only Linux's variables.
    POCL_CACHE_DIR: join(ROOT, "build/wine-kernels"),
    ...DRIVERS["PoCL 7"](),
    POCL_WORK_GROUP_METHOD: "cbs",
    PAGECL_OPENCL: windowsPath(join(WINDOWS_TREE, "bin/wine-bridge.dll")),
  };

  /** Wine's services inherit the pipes, so a program's output goes to a file. */
  let runs = 0;
  function start(program: string, args: string[], more = {}) {
    const log = join(root, `../output-${runs++}`);
    const child = spawn("sh", ["-c", 'exec "$@" >"$0" 2>&1', log, program, ...args], {
      env: { ...env, ...more },
      stdio: "ignore",
    });
    return new Promise<{ status: number | null; text: string }>((resolve, reject) => {
      child.on("error", reject);
      child.on("exit", (status) => resolve({ status, text: readFileSync(log, "utf8").replaceAll("\r\n", "\n") }));
    });
  }
  const run = (args: string[], more = {}) => start(WINE, args, more);
  const server = (...args: string[]) => start("/usr/lib/wine/wineserver64", args);
  const home = join(root, "drive_c/users", USER);

  return {
    env,
    home,
    run,
    local: join(home, "AppData/Local"),
    settingsFolder: join(home, "AppData/Roaming/PageCL"),

    async boot() {
      mkdirSync(root);
      await server("-p");
      for (const args of [
        ["wineboot", "--init"],
        ["winecfg", "-v", "win10"],
      ]) {
        const { status, text } = await run(args);
        if (status !== 0) throw new Error(`${args.join(" ")} failed: ${text}`);
      }
    },

    async remove() {
      await server("-k");
      await server("-w");
      rmSync(join(root, ".."), { recursive: true, force: true, maxRetries: 5 });
    },

    /** Starts the host as a browser does. `ask` sends a message, and gives the next one that is no report of progress. */
    connect(program: string) {
      const child = spawn(WINE, [program, "chrome-extension://id/"], { env });
      onTestFinished(() => void child.kill());
      const chunks = child.stdout[Symbol.asyncIterator]();
      let unread = Buffer.alloc(0);
      async function ask(message: object) {
        const text = Buffer.from(JSON.stringify(message));
        child.stdin.write(Buffer.concat([Buffer.from(Uint32Array.of(text.length).buffer), text]));
        for (;;) {
          while (unread.length < 4 || unread.length < 4 + unread.readUInt32LE()) {
            unread = Buffer.concat([unread, (await chunks.next()).value]);
          }
          const end = 4 + unread.readUInt32LE();
          const reply = JSON.parse(String(unread.subarray(4, end)));
          unread = unread.subarray(end);
          if (reply.type !== "status" && reply.type !== "waiting") return reply;
        }
      }
      return { process: child, ask };
    },

    writeSettings(fields: object) {
      mkdirSync(this.settingsFolder, { recursive: true });
      writeFileSync(join(this.settingsFolder, "settings.json"), JSON.stringify({ version: 1, ...fields }));
    },

    /** The values of a key and its subkeys, by their paths. A default value has the name "@". */
    async registry(key: string) {
      const file = join(root, "../export.reg");
      rmSync(file, { force: true });
      await run(["reg", "export", key, windowsPath(file)]);
      const values: Record<string, string> = {};
      let path = "";
      for (const line of existsSync(file)
        ? readFileSync(file, "utf16le")
            .replaceAll(/\\\r\n */g, "")
            .split("\r\n")
        : []) {
        path = /^\[HKEY_CURRENT_USER\\(.*)]$/.exec(line)?.[1] ?? path;
        const [, name, value] = /^"?([^"]*?)"?=(.*)$/.exec(line) ?? [];
        if (name === undefined) continue;
        const expandable = () =>
          Buffer.from(value.slice(7).replaceAll(",", ""), "hex").toString("utf16le").slice(0, -1);
        values[`${path}\\${name}`] =
          value[0] === '"' ? JSON.parse(value) : value.startsWith("hex(2):") ? expandable() : value;
      }
      return values;
    },

    processes() {
      const ours = readdirSync("/proc")
        .map(Number)
        .filter((pid) => procText(pid, "comm") === "pagecl.exe\n" && isRunning(pid))
        .filter((pid) => procText(pid, "environ").includes(`WINEPREFIX=${root}\0`));
      const workers = ours.filter((pid) => procText(pid, "cmdline").includes("--worker"));
      return { supervisors: ours.filter((pid) => !workers.includes(pid)), workers };
    },
  };
}

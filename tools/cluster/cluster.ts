/** A real sshd and a real Slurm in namespaces of their own, for tests and the benchmark. It needs root. */
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { HOST_PROGRAM } from "../browser/launch.ts";
import { debianPackage } from "../debian.ts";
import { childrenOf, descendantsOf, procText } from "../processes.ts";

/**
 * These packages would start services if installed. Their libraries are in the group `cluster` of tools/packages.txt.
 */
const PACKAGES = ["openssh-server", "munge", "slurmctld", "slurmd", "slurm-client", "slurm-wlm-basic-plugins"];
const LINK_PACKAGES = ["vde-wirefilter", "vdeplug"];

/** The link to the host `distant`. */
export const SLOW_LINK = { roundTripMs: 20, bytesPerSecond: 12_500_000 };

export interface Cluster extends AsyncDisposable {
  /** The far user's home. */
  home: string;
  /**
   * A PATH whose `ssh` reaches only the cluster. Its hosts are `lab`, `distant` (by the slow link), `stranger` (whose
   * key is unknown), `impostor` (whose key has changed), `locked` (which takes no key) and `off` (where nothing listens).
   */
  path: string;
  /** Runs a program in the cluster, and gives its output. */
  run(...command: string[]): string;
  /** The command lines of the cluster's processes. */
  processes(): string[];
  /** While it is cut, the slow link drops every packet. */
  setCut(cut: boolean): void;
  close(): Promise<void>;
}

function writeSsh(folder: string, pid: number): void {
  const hosts = {
    distant: ["HostName 192.0.2.1"],
    stranger: ["HostKeyAlias stranger"],
    impostor: ["HostKeyAlias impostor"],
    locked: ["PubkeyAuthentication no"],
    off: ["Port 9"],
    "*": [
      ...["HostName 127.0.0.2", "HostKeyAlias cluster", "User root", "IdentitiesOnly yes", "IdentityAgent none"],
      ...[`IdentityFile ${folder}/user-key`, `UserKnownHostsFile ${folder}/known-hosts`, "GlobalKnownHostsFile none"],
    ],
  };
  const config = Object.entries(hosts).map(([name, lines]) => `Host ${name}\n${lines.join("\n")}\n`);
  writeFileSync(join(folder, "ssh-config"), config.join(""));
  writeFileSync(join(folder, "known-hosts"), `impostor ${readFileSync(join(folder, "user-key.pub"))}`, { flag: "a" });
  const script = [
    "#!/bin/sh",
    `case " $* " in *" distant "*) net=/proc/${pid}/root/run/near ;; *) net=/proc/${pid}/ns/net ;; esac`,
    `exec nsenter --net=$net /usr/bin/ssh -F ${folder}/ssh-config "$@"`,
  ];
  mkdirSync(join(folder, "bin"));
  writeFileSync(join(folder, "bin/ssh"), script.join("\n"), { mode: 0o755 });
}

export async function startCluster(): Promise<Cluster> {
  if (process.getuid?.() !== 0) throw new Error("The test cluster needs root, because sshd and Slurm change users.");
  const folder = mkdtempSync(join(tmpdir(), "pagecl-cluster-"));
  const namespaces = ["--net", "--mount", "--uts", "--pid"];
  const link = [SLOW_LINK.roundTripMs / 2, SLOW_LINK.bytesPerSecond].map(String);
  const unpacked = debianPackage("cluster", [...PACKAGES, ...LINK_PACKAGES]);
  const start = [join(import.meta.dirname, "start.sh"), folder, unpacked, HOST_PROGRAM, ...link];
  const env = { PATH: "/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin" };
  const child = spawn("unshare", [...namespaces, "--mount-proc", "--kill-child", ...start], {
    env,
    stdio: ["pipe", "pipe", "inherit"],
  });
  const exited = once(child, "exit");
  const close = async (): Promise<void> => {
    child.stdin.end();
    await exited;
    rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  };
  const isReady = await Promise.race([once(child.stdout, "data").then(() => true), exited.then(() => false)]);
  const [pid] = childrenOf(child.pid ?? 0);
  if (!isReady || pid === undefined) {
    const log = existsSync(join(folder, "log")) ? readFileSync(join(folder, "log"), "utf8") : "";
    await close();
    throw new Error(`The test cluster did not start.\n${log}`);
  }
  writeSsh(folder, pid);
  const run = (...command: string[]): string =>
    execFileSync("nsenter", ["--target", String(pid), ...namespaces, ...command], { env, encoding: "utf8" }).trim();
  return {
    home: join(folder, "home"),
    path: join(folder, "bin") + delimiter + process.env.PATH,
    run,
    processes: () => descendantsOf(pid).map((id) => procText(id, "cmdline").replaceAll("\0", " ").trim()),
    setCut: (cut) => void run("ip", "link", "set", "wire", cut ? "down" : "up"),
    close,
    [Symbol.asyncDispose]: close,
  };
}

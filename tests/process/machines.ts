/** Commands that run the host on a machine that seems unlike this one. They go in `through`. */
import { join } from "node:path";
import { ROOT } from "../../tools/shell.ts";

export const MOCK_DRIVER = join(ROOT, "build/mock-driver/driver/libmock-driver.so");

/** With bubblewrap's `mounts` over this machine's files. */
export const mounted = (...mounts: string[]) => ["bwrap", "--die-with-parent", "--dev-bind", "/", "/", ...mounts];

/** With a library folder in the home, a worker still has the home's path, so that only Landlock keeps it out. */
export const homeInSight = (home: string) => ({ LD_LIBRARY_PATH: join(home, "libraries") });

/** With a /dev of its own, in which the GPUs' files are empty ones. */
export const withDevices = (...files: string[]) => [
  ...mounted("--dev", "/dev", "--dir", "/dev/dri/by-path"),
  ...["sh", "-c", `for file in ${files.join(" ")}; do : >/dev/$file; done; exec "$@"`, "sh"],
];

export const WITH_GPU = withDevices("kfd", "dri/card0", "dri/renderD128");

/** With a kernel that gives `abi` as its version of Landlock, and so is asked only for that version's rules. */
export const withLandlock = (abi: number) => [
  ...["strace", "--follow-forks", "--daemonize", "--output=/dev/null", "--trace=landlock_create_ruleset"],
  `--inject=landlock_create_ruleset:retval=${abi}:when=1`,
];

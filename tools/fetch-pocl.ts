/** Gets PoCL 7 for the host in build/, or with `--for-user` for every host that this user runs. */
import { homedir } from "node:os";
import { join } from "node:path";
import { fetchPocl } from "./pocl.ts";

const dataFolder = join(process.env.XDG_DATA_HOME || join(homedir(), ".local/share"), "pagecl");
fetchPocl(process.argv.includes("--for-user") ? dataFolder : undefined);

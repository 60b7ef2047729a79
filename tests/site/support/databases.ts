/** Throwaway databases: SQLite files, and a private MariaDB or MySQL server. */
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir, userInfo } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { condaPrefix } from "../../../tools/conda.ts";

/** `./run test --wide` adds MariaDB. `PAGECL_SITE_ENGINES=MySQL` takes MySQL from conda-forge. */
export const ENGINES = (process.env.PAGECL_SITE_ENGINES ?? "SQLite").split(",");

export interface Database {
  url: string;
  /** Runs SQL with the engine's own client, and returns what that prints. */
  query(sql: string): Promise<string>;
  /** The arguments with which that client reaches the database. */
  client: string[];
}

export interface Engine {
  create(reach?: "socket" | "tcp"): Promise<Database>;
  close(): Promise<void>;
}

const PASSWORD = "p@ss word/'#";
const env = { ...process.env, PATH: `${process.env.PATH}:/usr/sbin` };

async function output([program, ...args]: string[], input?: string): Promise<string> {
  const running = promisify(execFile)(program, args, { env });
  running.child.stdin?.end(input);
  return (await running).stdout.trim();
}

export async function freePort(): Promise<number> {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address() as { port: number };
  await new Promise((resolve) => probe.close(resolve));
  return port;
}

function sqlite(folder: string): Engine {
  let count = 0;
  return {
    async create() {
      const file = join(folder, `a class's site ${++count}.db`);
      const client = ["sqlite3", "-cmd", ".timeout 60000", file];
      return { url: `sqlite:${file}`, client, query: (sql) => output(client, sql) };
    },
    close: async () => rmSync(folder, { recursive: true, force: true }),
  };
}

export const mysqlPrograms = () => join(condaPrefix("mysql", ["mysql-server", "mysql-client"]), "bin");

function programsOf(name: string) {
  if (name === "MariaDB") {
    const setUp = ["--auth-root-authentication-method=normal", "--skip-test-db"];
    return {
      installer: "mariadb-install-db",
      setUp,
      server: "mariadbd",
      client: "mariadb",
      options: ["--innodb-log-file-size=16M"],
    };
  }
  const [server, client] = ["mysqld", "mysql"].map((program) => join(mysqlPrograms(), program));
  return {
    installer: server,
    setUp: ["--initialize-insecure"],
    server,
    client,
    options: ["--mysqlx=OFF", "--skip-log-bin"],
  };
}

async function databaseServer(name: string, folder: string, options: string[]): Promise<Engine> {
  const programs = programsOf(name);
  const socket = join(folder, "socket");
  const port = await freePort();
  const common = ["--no-defaults", `--datadir=${folder}/data`, `--user=${userInfo().username}`, ...programs.options];
  await output([programs.installer, ...common, ...programs.setUp]);
  const server = spawn(
    programs.server,
    [...common, ...options, `--socket=${socket}`, `--port=${port}`, "--bind-address=127.0.0.1"],
    {
      env,
    },
  );
  const ended = once(server, "exit");
  await new Promise((resolve, reject) => {
    let log = "";
    server.stderr.on("data", (text) => {
      log += text;
      if (log.includes("ready for connections")) resolve(undefined);
    });
    ended.then(() => reject(new Error(`${name} did not start:\n${log}`)), reject);
  });

  const client = [programs.client, "--no-defaults", "-S", socket, "-uroot", "--default-character-set=utf8mb4", "-NBn"];
  await output(client, `CREATE USER site IDENTIFIED BY "${PASSWORD}"`);
  let count = 0;
  return {
    async create(reach = "socket") {
      const name = `site${++count}`;
      await output(client, `CREATE DATABASE ${name}; GRANT ALL ON ${name}.* TO site`);
      const place = reach === "tcp" ? `127.0.0.1:${port}/${name}` : `localhost/${name}?socket=${socket}`;
      return {
        // A password works both as it is typed and percent-encoded.
        url: `mysql://site:${count % 2 === 0 ? PASSWORD : encodeURIComponent(PASSWORD)}@${place}`,
        client: [...client, name],
        query: (sql) => output([...client, name], sql),
      };
    },
    async close() {
      server.kill("SIGKILL");
      await ended;
      rmSync(folder, { recursive: true, force: true });
    },
  };
}

/** `options` go to a database server. */
export async function startEngine(name: string, options: string[] = []): Promise<Engine> {
  const folder = mkdtempSync(join(tmpdir(), "pagecl-site-"));
  return name === "SQLite" ? sqlite(folder) : databaseServer(name, folder, options);
}

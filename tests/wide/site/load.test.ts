/** A whole class at once. These tests compare the order of events, never a time. */
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { connect } from "node:net";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { describe, expect, test } from "vitest";
import { ROOT } from "../../../tools/shell.ts";
import { Classroom, plain } from "../../site/support/classroom.ts";
import { ENGINES } from "../../site/support/databases.ts";
import { Client, PASSWORD } from "../../site/support/server.ts";

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

describe.each(ENGINES)("on %s", (engine) => {
  const room = new Classroom(engine, plain("vector-add"), { browser: false });
  const signIn = (password, headers = {}) =>
    new Client(room.site.origin).send("/sign-in", { name: "teacher", password }, headers);

  test("128 slow uploads and 600 idle connections hold nobody up", async () => {
    const sockets = times(728, () => connect(Number(new URL(room.site.origin).port), "127.0.0.1"));
    try {
      await Promise.all(sockets.map((socket) => once(socket, "connect")));
      const head = "POST /api/v1/sign-in HTTP/1.1\r\nHost: localhost\r\nContent-Length: 2\r\n\r\n";
      for (const socket of sockets.slice(0, 128)) socket.write(`${head}{`);
      expect((await room.visitor.call("/problems")).items).toHaveLength(1);
      await room.teacher.call("/answers/1/comments", { body: "Still here" });
      // They were served beside the slow ones, not after the server had given those up.
      for (const socket of sockets.slice(128)) socket.write(`${head}{`);
      for (const socket of sockets) socket.write("}");
      const replies = sockets.map((socket) => once(socket, "data"));
      for (const [reply] of await Promise.all(replies)) expect(String(reply)).toMatch(/^HTTP.1.1 415/);
    } finally {
      for (const socket of sockets) socket.destroy();
    }
  });

  test("a reader is served while 20 writers and 40 sign-ups wait behind a lock", async () => {
    const [program, ...args] = room.database.client;
    const holder = spawn(program, args);
    const lock = engine === "SQLite" ? "BEGIN IMMEDIATE; SELECT 1;" : "BEGIN; SELECT id FROM settings FOR UPDATE;";
    holder.stdin.write(`${lock}\n`);
    await once(holder.stdout, "data");
    let finished = 0;
    const waiting = [
      ...times(20, (i) => room.teacher.call("/answers/2/comments", { body: `${i}` })),
      ...times(40, () => room.member()),
    ].map((post) => post.finally(() => finished++));
    try {
      for (let i = 0; i < 20; i++) expect((await room.visitor.call("/answers/2/comments")).items).toEqual([]);
      expect(finished).toBe(0);
    } finally {
      holder.stdin.end();
    }
    await Promise.all(waiting);
    expect((await room.visitor.call("/answers/2/comments")).items).toHaveLength(20);
  });

  test("40 visitors at one address each share two sweeps", async () => {
    const runs = times(11, (i) => ({ pieces: 2 ** i, core: 1, copy: 1, total: 3 }));
    await Promise.all(times(80, () => room.visitor.share(1, [], { runs })));
    expect((await room.visitor.call("/answers/1/timings")).series.map((each) => each.runs)).toEqual(Array(11).fill(80));
  });

  test("15 right sign-ins at once all pass, and a classmate's guesses do not lock out the teacher's browser", async () => {
    const replies = await Promise.all(times(15, () => signIn(PASSWORD)));
    expect(replies.map(({ status }) => status)).toEqual(Array(15).fill(200));
    const browserCookie = ({ headers }) => ({ Cookie: headers.getSetCookie()[1].split(";")[0] });
    const classmates = browserCookie(
      await new Client(room.site.origin).send("/sign-up", { name: "rival", password: PASSWORD }),
    );
    await Promise.all(times(10, () => signIn("a guess", classmates)));
    expect((await signIn(PASSWORD, classmates)).status).toBe(429);
    expect((await signIn(PASSWORD, browserCookie(replies[0]))).status).toBe(200);
  });

  if (engine === "SQLite") {
    test("the manual's backup command ends while posts go on, and its copy is whole", async () => {
      const [, sql] = /sqlite3 \S+ "(.*copy\.db.*)"/.exec(readFileSync(join(ROOT, "docs/site-hosting.md"), "utf8"));
      const file = room.database.url.slice("sqlite:".length);
      await room.teacher.postAnswer({ kernel: "x".repeat(100_000) });
      let copied = false;
      const writing = (async () => {
        while (!copied) await room.visitor.share(2, [1]);
      })();
      const sqlite = (...args) => promisify(execFile)("sqlite3", args, { cwd: dirname(file) });
      await sqlite(file, sql).finally(() => {
        copied = true;
      });
      await writing;
      expect((await sqlite("copy.db", "PRAGMA integrity_check; SELECT COUNT(*) FROM answers")).stdout).toBe("ok\n3\n");
    });
  }
});

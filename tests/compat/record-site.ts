/** Has the site's server run a small course, and keeps each database and what its GET routes then reply. */
import { execFileSync } from "node:child_process";
import { appendFileSync, cpSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { mysqlPrograms, startEngine } from "../site/support/databases.ts";
import { Client, DEVICE, startSite } from "../site/support/server.ts";

const PROBLEMS = join(import.meta.dirname, "problems-1");
const AWKWARD = "'); -- :title \\ 日本語 🧮 <b>";

async function runCourse(origin, url) {
  const teacher = await Client.moderator(origin, url);
  const [ada, bo, rogue] = [
    await Client.signedUp(origin, "Ada"),
    await Client.signedUp(origin, "bo.b"),
    await Client.signedUp(origin, "rogue"),
  ];
  const visitor = new Client(origin);
  async function post(author, title, status, parent = undefined) {
    const text = { title, parent, comment: `About ${title}\r\n2`, kernel: AWKWARD, key: title };
    const id = await author.postAnswer(text, "squares");
    if (status !== "pending") await teacher.call(`/answers/${id}/review`, { status, reason: `It is ${status}.` });
    return id;
  }
  const first = await post(ada, "First", "published");
  const second = await post(ada, "Second", "published", first);
  await post(ada, "Third, rejected", "rejected", second);
  await post(ada, "Third again, pending", "pending", second);
  const fork = await post(bo, AWKWARD, "published", first);
  const withdrawn = await post(bo, "Withdrawn", "pending");
  await bo.call(`/answers/${withdrawn}/withdraw`, {});
  await ada.call(`/answers/${second}/last-run`, { verdict: "right", device: DEVICE.name });
  await bo.call(`/answers/${fork}/last-run`, { verdict: "wrong", device: AWKWARD });
  await ada.call("/news/seen", { newest: (await ada.call("/news")).items[0].id });
  await teacher.call("/problems/squares/schedule", { opens: 1e9, closes: 9e9, hideAnswers: false });
  const { token } = await teacher.call("/moderation/reset-link", { name: "bo.b" });

  await bo.share(first, [10, 12, 14], { javascript: 90 });
  await bo.share(second, [20], { javascript: 90 });
  await rogue.share(second, Array(17).fill(0.5));
  await ada.share(fork, [30], { device: { ...DEVICE, type: "cpu", name: AWKWARD } });
  await ada.share(second, [5]);
  await visitor.share(fork, [], { runs: [1, 4].map((pieces) => ({ pieces, core: 8 / pieces, copy: 0.25, total: 9 })) });
  await bo.call(`/answers/${second}/comments`, { body: AWKWARD });
  await rogue.call(`/answers/${second}/comments`, { body: "Spam" });
  await teacher.call("/moderation/role", { name: "rogue", role: "suspended" });
  await teacher.call("/moderation/settings", { registrationOpen: false });

  const ofAnswer = (id) =>
    ["", "/derived", "/revisions", "/forks", "/timings", "/comments"].map((part) => `/answers/${id}${part}`);
  const paths = {
    visitor: [
      ...["", "/squares", "/squares/answers", "/squares/ranking", "/squares/ranking?device=2"].map(
        (p) => `/problems${p}`,
      ),
      ...[2, second, fork].flatMap(ofAnswer),
      ...["/answers/1", "/answers/5", "/account/answers", "/member?name=Ada", "/member/answers?name=bo.b"],
    ],
    Ada: [
      "/session",
      "/account/answers",
      "/answers/5",
      "/answers/6",
      "/moderation/pending",
      "/news",
      "/member?name=Ada",
    ],
    teacher: [
      "/session",
      "/news",
      `/answers/${withdrawn}`,
      ...["pending", "rejected", "members", "progress"].map((p) => `/moderation/${p}`),
    ],
  };
  const replies = [{ as: "visitor", path: "/reset-link", body: { token }, status: 200, reply: { name: "bo.b" } }];
  for (const [as, client] of Object.entries({ visitor, Ada: ada, teacher })) {
    for (const path of paths[as]) {
      const { status, reply } = await client.send(path);
      // These two belong to one run of the server.
      replies.push({ as, path, status, reply: { ...reply, runner: undefined, csrf: undefined } });
    }
  }
  return { cookies: { Ada: ada.cookie, teacher: teacher.cookie }, replies };
}

/** The whole database as SQL. Debian's package of MariaDB's client has no program for this, so MySQL's serves. */
async function dumpOf(name, { query, client }) {
  if (name === "SQLite") return `${await query(".dump")}\n`;
  const options = ["--no-defaults", "--column-statistics=0", "--compact", "--set-charset"];
  return execFileSync(join(mysqlPrograms(), "mysqldump"), [...options, ...client.slice(2, -2), client.at(-1)]);
}

export async function keepSite(folder) {
  writeFileSync(join(folder, "corrections.json"), "[]\n");
  for (const name of ["SQLite", "MariaDB"]) {
    const engine = await startEngine(name);
    const database = await engine.create();
    // The first start sees an earlier text of the built-in answer, so that the folder's is a revision.
    const earlier = mkdtempSync(join(tmpdir(), "pagecl-site-"));
    cpSync(PROBLEMS, earlier, { recursive: true });
    appendFileSync(join(earlier, "squares/plain/kernel.cl"), "// An earlier text.\n");
    await (await startSite(database.url, ["--problems", earlier])).kill();
    rmSync(earlier, { recursive: true });

    const site = await startSite(database.url, ["--problems", PROBLEMS]);
    writeFileSync(join(folder, `${name}.json`), JSON.stringify(await runCourse(site.origin, database.url)));
    await site.kill();
    writeFileSync(join(folder, `${name}.sql`), await dumpOf(name, database));
    await engine.close();
  }
}

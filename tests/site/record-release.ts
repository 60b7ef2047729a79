/**
 * `PAGECL_SITE_PROGRAM=… npx tsx tests/site/record-release.ts tests/compat/RELEASE/site` has a release's server run a
 * small course on the problem `squares` of that folder. It keeps each database, and what every GET route then replies,
 * for tests/compat/site.test.ts. It needs `mysqldump`, which conda-forge's mysql-client has.
 */
import { execFileSync } from "node:child_process";
import { appendFileSync, cpSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { ENGINES, startEngine } from "./support/databases.ts";
import { Client, DEVICE, startSite } from "./support/server.ts";

const folder = resolve(process.argv[2]);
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
    const id = await author.postAnswer({ title, parent, comment: `About ${title}\r\n2`, kernel: AWKWARD }, "squares");
    if (status !== "pending") await teacher.call(`/answers/${id}/review`, { status, reason: `It is ${status}.` });
    return id;
  }
  const first = await post(ada, "First", "published");
  const second = await post(ada, "Second", "published", first);
  await post(ada, "Third, rejected", "rejected", second);
  await post(ada, "Third again, pending", "pending", second);
  const fork = await post(bo, AWKWARD, "published", first);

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

  const ofAnswer = (id) => ["", "/derived", "/timings", "/comments"].map((part) => `/answers/${id}${part}`);
  const paths = {
    visitor: [
      ...["", "/squares", "/squares/answers", "/squares/ranking", "/squares/ranking?device=2"].map(
        (p) => `/problems${p}`,
      ),
      ...[1, 2, first, second, fork].flatMap(ofAnswer),
      "/answers/5",
      "/account/answers",
    ],
    Ada: ["/session", "/account/answers", "/answers/5", "/answers/6", "/moderation/pending"],
    teacher: ["/moderation/pending", "/moderation/members"],
  };
  const replies = [];
  for (const [as, client] of Object.entries({ visitor, Ada: ada, teacher })) {
    for (const path of paths[as]) {
      const { status, reply } = await client.send(path);
      // These two belong to one run of the server.
      replies.push({ as, path, status, reply: { ...reply, runner: undefined, csrf: undefined } });
    }
  }
  return { cookies: { Ada: ada.cookie, teacher: teacher.cookie }, replies };
}

for (const name of ENGINES) {
  const engine = await startEngine(name);
  const { url, query, client } = await engine.create();
  // The first start sees an earlier text of the built-in answer, so that the folder's is a revision.
  const earlier = mkdtempSync(join(tmpdir(), "pagecl-site-"));
  cpSync(join(folder, "problems"), earlier, { recursive: true });
  appendFileSync(join(earlier, "squares/plain/kernel.cl"), "// An earlier text.\n");
  await (await startSite(url, ["--problems", earlier])).kill();
  rmSync(earlier, { recursive: true });

  const site = await startSite(url, ["--problems", join(folder, "problems")]);
  writeFileSync(join(folder, `${name}.json`), JSON.stringify(await runCourse(site.origin, url)));
  await site.kill();
  if (name === "SQLite") {
    await query("PRAGMA wal_checkpoint(TRUNCATE)");
    cpSync(url.slice("sqlite:".length), join(folder, "SQLite.db"));
  } else {
    const options = ["--no-defaults", "--column-statistics=0", "--skip-comments", "--skip-extended-insert"];
    const dump = execFileSync("mysqldump", [...options, ...client.slice(2, -2), client.at(-1)]);
    writeFileSync(join(folder, "MariaDB.sql"), dump);
  }
  await engine.close();
}

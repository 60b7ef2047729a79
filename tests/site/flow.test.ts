/** The whole life of an answer, with two members and a moderator. The steps of one database build on each other. */
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { type Launched, launch } from "../../tools/browser/launch.ts";
import { confinementTests } from "./confinement.ts";
import { type Database, ENGINES, type Engine, startEngine } from "./support/databases.ts";
import { command, type Site, startSite } from "./support/server.ts";
import { Tab } from "./support/tab.ts";

const kernel = (sum) => `kernel void add(global const float* a, global const float* b, global float* c) {
  const int i = get_global_id(0); // 日本語
  c[i] = ${sum};
  if (i == 7) printf("from work-item %d\\n", i);
}`;

describe.each(ENGINES.map((name) => [name, name === "SQLite" ? "chromium" : "firefox"]))(
  "on %s, in %s",
  (engineName, browser) => {
    let engine: Engine;
    let database: Database;
    let site: Site;
    let launched: Launched;
    let tab: Tab;
    let answer: string;
    let fork: string;
    const storedRuns = async () => Number(await database.query("SELECT COUNT(*) FROM runs"));

    async function post(title) {
      await tab.fill("Post", { title, comment: "One work-item for each element." });
      await tab.press("Post answer");
      await tab.see("Answer #");
      return new URL(await tab.page.evaluate(() => location.href)).pathname;
    }

    beforeAll(async () => {
      engine = await startEngine(engineName);
      database = await engine.create("tcp");
      command(database.url, ["moderator", "teacher"]);
      site = await startSite(database.url);
      launched = await launch({ browser });
      launched.allow(site.runner, site.origin);
      tab = await Tab.open(launched.browser, site.origin);
    });
    afterAll(async () => {
      await launched?.close();
      await site?.kill();
      await engine?.close();
    });

    test("a member finds a build error at its line, and the draft survives a reload", async () => {
      await tab.become("author", "Create an account");
      for (const link of ["Problems", "Vector addition", "Write an answer"]) await tab.press(link);
      await tab.write({ kernel: kernel("a[i] + nothing") });
      await tab.visit("/problems/vector-add/write");
      expect(await tab.text('[aria-label="kernel.cl"]')).toContain("a[i] + nothing");

      expect(await tab.run()).toMatchObject({ state: "failed", text: expect.stringContaining("kernel.cl, line 3") });
      await tab.see("nothing", ".cm-lintRange-error");
    });

    test("the mended answer runs with its printf, and is posted as pending", async () => {
      await tab.write({ kernel: kernel("a[i] + b[i]") });
      expect((await tab.run()).state).toBe("passed");
      expect(await tab.text(".output pre")).toBe("[warm-up] from work-item 7\nfrom work-item 7\n");
      answer = await post("First try");
      expect(await tab.text()).toContain("Pending");
    });

    test("a second member cannot see it until a moderator publishes it", async () => {
      await tab.become("peer", "Create an account");
      await tab.visit(answer);
      expect(await tab.text()).toContain("There is no published answer");
      await tab.become("teacher");
      for (const link of ["Moderation", "First try", "Publish"]) await tab.press(link);
      await tab.see("Nobody has shared a run yet");
    });

    test("the author's own run is marked, and does not rank", async () => {
      await tab.become("author");
      await tab.visit(answer);
      expect((await tab.run()).state).toBe("passed");
      expect(await storedRuns()).toBe(0);
      await tab.press("Share these timings");
      await tab.see("author's own", '[aria-label="CPUs"], [aria-label="GPUs"]');
      await tab.visit("/problems/vector-add");
      expect((await tab.rows("Ranking")).at(-1)?.slice(0, 2)).toEqual(["–", expect.stringContaining("not ranked")]);
    });

    test("the second member picks a device, runs it and shares, which ranks it beside plain JavaScript", async () => {
      await tab.become("peer");
      await tab.visit(answer);
      const cpu = await tab.page.$$eval("option", (all) => all.find(({ text }) => text.startsWith("CPU"))?.value);
      await tab.page.select("select", cpu);
      expect((await tab.run()).text).toContain("It ran on CPU");
      const totals = (await tab.rows("This run")).map((row) => row[3]);
      const median = totals.toSorted((a, b) => a.replace(",", "") - b.replace(",", ""))[1];
      await tab.press("Share these timings");
      await tab.see("1 member", '[aria-label="CPUs"]');
      expect((await tab.rows("CPUs")).find((row) => row[6].includes("member"))?.[4].split("\n")[0]).toBe(median);
      expect(await storedRuns()).toBe(6);
      await tab.press("The latest runs, in milliseconds");
      expect((await tab.rows("Latest runs"))[0][2].toLowerCase()).toContain(browser);

      await tab.visit("/problems/vector-add");
      const rows = await tab.rows("Ranking");
      expect(rows.find(([rank]) => rank === "1")?.slice(1, 3)).toEqual([expect.stringContaining("First try"), median]);
      expect(rows.map((row) => row[1])).toContain("Plain JavaScript");
    });

    test("they comment and fork, and the moderator rejects the fork with a reason", async () => {
      await tab.visit(answer);
      await tab.fill("New comment", { body: "Keep the buffers." });
      await tab.press("Add comment");
      await tab.see("Keep the buffers.", ".comments");
      await tab.press("Fork");
      await tab.see("a[i] + b[i]", '.editable [aria-label="kernel.cl"]');
      fork = await post("Same again");
      expect(await tab.text()).toContain("a fork of");

      await tab.become("teacher");
      await tab.visit(fork);
      await tab.fill("Review", { reason: "Nothing was changed." });
      await tab.press("Reject");
      await tab.see("Rejected:");
      await tab.press("Moderation");
      await (await tab.page.waitForSelector('[name="publishAtOnce"]'))?.press(" ");
      await expect.poll(() => database.query("SELECT publish_at_once FROM settings"), { timeout: 60_000 }).toBe("1");

      await tab.become("peer");
      for (const link of ["peer", "Same again"]) await tab.press(link);
      await tab.see("Rejected: Nothing was changed.");
    });

    test("in a trusted class the author's revision is published at once", async () => {
      await tab.become("author");
      await tab.visit(answer);
      await tab.press("Revise");
      await post(", mended");
      expect(await tab.text()).toMatch(/revision 2.*Timings/s);
      await tab.visit(answer);
      expect(await tab.text()).toContain("mended");
      expect(await tab.text()).not.toContain("Same again");
      expect(tab.errors).toEqual([]);
    });

    confinementTests(() => ({ tab, site }));
  },
);

/** What each release wrote or accepted still works. `record.ts` adds a release's folder; `site.test.ts` has the site's part. */
import { copyFileSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { until } from "../../tools/processes.ts";
import { testSamples } from "../browser/api/samples.ts";
import { User } from "../process/host.ts";

const releases = readdirSync(import.meta.dirname).filter((name) => /^[0-9a-f]{7}$/.test(name));
const user = new User();

/** The same fields with the same types. A description of the devices has other values on another machine. */
function typesOf(value) {
  if (Array.isArray(value)) return expect.arrayContaining(value.slice(0, 1).map(typesOf));
  if (typeof value !== "object") return expect.any(value.constructor);
  return expect.objectContaining(
    Object.fromEntries(Object.entries(value).map(([name, part]) => [name, typesOf(part)])),
  );
}

describe.each(releases)("release %s", (release) => {
  const path = (name) => join(import.meta.dirname, release, name);

  test("its settings open whole, decide as they did, and survive a change", async () => {
    const kept = JSON.parse(readFileSync(path("settings.json"), "utf8"));
    copyFileSync(path("settings.json"), user.settingsFile);
    expect(await user.start().send({ type: "getSettings", protocol: 1 }).next()).toMatchObject({
      settings: kept,
      error: "",
    });
    for (const { origin, top, access } of kept.sites) {
      const ready = { type: "ready", lane: kept.lane, blockingSeconds: kept.limits.blockingSeconds };
      expect(await user.start().hello({ origin, top }).next()).toMatchObject(
        access === "allow" ? ready : { name: "PAGECL_NOT_ALLOWED" },
      );
    }
    expect(user.run(["allow", "https://new.example"]).status).toBe(0);
    expect(user.settings).toMatchObject({ ...kept, sites: expect.arrayContaining(kept.sites) });
  });

  test.each(readdirSync(path("fixtures")))("its fixture %s passes", (name) => {
    expect(user.run(["replay", path(`fixtures/${name}`)])).toMatchObject({ status: 0, stderr: "" });
  });

  test("its client's recorded session gets the same replies", async () => {
    const [host, replies] = [user.start(), new Map()];
    for (const line of readFileSync(path("session.jsonl"), "utf8").trimEnd().split("\n")) {
      const [direction, message] = JSON.parse(line);
      if (direction === "up") host.send(message);
      else if (message.type !== "frame")
        expect(await host.next()).toMatchObject({ ...message, nonce: expect.any(String) });
      else {
        const { seq, value, error } = JSON.parse(message.text);
        await until(`frame ${seq} was answered`, () => {
          for (const { text, data } of host.frames.splice(0))
            replies.set(JSON.parse(text).seq, { ...JSON.parse(text), data });
          return replies.has(seq);
        });
        const { log, ...told } = error ?? {};
        const isOfMachine = typeof value === "object" && value !== null;
        expect(replies.get(seq)).toMatchObject({
          data: message.data,
          ...(error ? { error: told } : { value: isOfMachine ? typesOf(value) : value }),
        });
      }
    }
  });

  describe("the samples of its docs", () => testSamples([`tests/compat/${release}/samples.md`]));
});

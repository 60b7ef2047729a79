/**
 * `npx tsx tools/soak.ts [--browser chromium|firefox] [--lane auto|port] [--tabs 8] [--kills 200]`
 *
 * Tabs compute and check results while their workers and supervisors are killed at random moments. It fails on a wrong
 * result, on any error but a lost session, on a tab that stops making progress and on a process that is left.
 */
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import type { Page } from "puppeteer-core";
import { BROWSERS, launch } from "./browser/launch.ts";
import { serve } from "./browser/serve.ts";
import { allEnded, descendantsOf, hostProcesses, procText } from "./processes.ts";
import { ROOT } from "./shell.ts";

interface Tally {
  rounds: number;
  losses: number;
  failedStarts: number;
  lanes: Record<string, true>;
  faults: string[];
}

const HANG_SECONDS = 120;
const EXIT_SECONDS = 2;
const KILLS_BETWEEN_CHECKS = 10;
const LONGEST_PAUSE_MS = 600;

const { values } = parseArgs({
  options: {
    browser: { type: "string", default: "chromium" },
    lane: { type: "string", default: "auto" },
    tabs: { type: "string", default: "8" },
    kills: { type: "string", default: "200" },
  },
});
const browserName = BROWSERS.find((name) => name === values.browser);
if (!browserName) throw new Error(`--browser must be ${BROWSERS.join(" or ")}.`);

function hosts(): number[] {
  return Object.values(hostProcesses(process.pid)).flat();
}

async function tallyOf(page: Page): Promise<Tally> {
  const tally = (await page.evaluate("tally")) as Tally;
  if (tally.faults.length > 0) throw new Error(tally.faults.join("\n"));
  return tally;
}

async function expectProgress(page: Page): Promise<void> {
  const { rounds } = await tallyOf(page);
  const deadline = Date.now() + HANG_SECONDS * 1000;
  while ((await tallyOf(page)).rounds < rounds + 2) {
    if (Date.now() > deadline) throw new Error(`A tab has made no progress for ${HANG_SECONDS} s.`);
    await sleep(50);
  }
}

/** Returns the victim's name, or nothing if it ended first. */
async function killOne(): Promise<string | undefined> {
  const candidates = hosts();
  const victim = candidates[Math.floor(Math.random() * candidates.length)];
  if (victim === undefined) return undefined;
  const name = procText(victim, "comm").trim();
  const family = [victim, ...descendantsOf(victim)];
  try {
    process.kill(victim, "SIGKILL");
  } catch {
    return undefined;
  }
  await allEnded(family, EXIT_SECONDS);
  return name;
}

await using server = await serve({ root: join(ROOT, "tools/soak") });
const lane = values.lane === "port" ? "port" : "auto";
await using launched = await launch({ browser: browserName, lane, allow: [server.origin] });
const pages: Page[] = [];
while (pages.length < Number(values.tabs)) {
  const page = await launched.browser.newPage();
  await page.goto(server.origin);
  pages.push(page);
}
await Promise.all(pages.map(expectProgress));

const victims: string[] = [];
while (victims.length < Number(values.kills)) {
  await sleep(Math.random() * LONGEST_PAUSE_MS);
  const victim = await killOne();
  if (victim && victims.push(victim) % KILLS_BETWEEN_CHECKS === 0) await Promise.all(pages.map(expectProgress));
}
await Promise.all(pages.map(expectProgress));

const tallies = await Promise.all(pages.map(tallyOf));
const left = hosts();
await Promise.all(pages.map((page) => page.close()));
await allEnded([...left, ...hosts()], EXIT_SECONDS);

const sum = (field: "rounds" | "losses" | "failedStarts") => tallies.reduce((total, tally) => total + tally[field], 0);
const workers = victims.filter((name) => name === "pagecl-worker").length;
if (sum("failedStarts") > victims.length - workers) throw new Error("More hosts failed to start than were killed.");
const lanes = new Set(tallies.flatMap((tally) => Object.keys(tally.lanes)));
console.log(
  `${pages.length} tabs in ${browserName}, by ${[...lanes].join(" and ")}: killed ${workers} workers and ` +
    `${victims.length - workers} supervisors. ${sum("losses")} sessions were lost (${sum("failedStarts")} as they started), and ${sum("rounds")} results ` +
    "were checked. No wrong result, no hang, no process left.",
);

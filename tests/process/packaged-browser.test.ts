/** A Snap or Flatpak Firefox has the desktop start the host, so no ancestor of the host has the profile open. */
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { launch } from "../../tools/browser/launch.ts";
import { serve } from "../../tools/browser/serve.ts";
import { hostProcesses } from "../../tools/processes.ts";
import { PROGRAM, User } from "./host.ts";
import { Session } from "./session.ts";
import { SharedFile } from "./shared-file.ts";

const user = new User();

async function shareFrom(profiles: string) {
  const session = await Session.bare(user);
  const profile = join(user.home, profiles, "abcd1234.default");
  mkdirSync(profile, { recursive: true });
  onTestFinished(() => rmSync(profile, { recursive: true }));
  writeFileSync(join(profile, ".parentlock"), "");
  const file = new SharedFile(join(profile, "storage/default/https+++site.example/fs/AB/ABCDEF"), session.nonce);
  const { ok } = await session.share();
  if (ok) session.file = file;
  expect(await session.answers()).toBe(true);
  return ok;
}

test.each([
  "snap/firefox/common/.mozilla/firefox",
  ".var/app/org.mozilla.firefox/.mozilla/firefox",
  ".var/app/org.mozilla.firefox/config/mozilla/firefox",
])("the shared file is found in a profile under ~/%s", async (profiles) => {
  expect(await shareFrom(profiles)).toBe(true);
});

test("the shared file is not looked for in another program's folder", async () => {
  expect(await shareFrom(".var/app/org.example.Other/.mozilla/firefox")).toBe(false);
});

test("a real Firefox with a Snap's profile gets the shared file from a host that is not its child", async () => {
  const site = await serve({ pages: { "/": "<!doctype html>" } });
  onTestFinished(site.close);
  const profile = "snap/firefox/common/.mozilla/firefox/abcd1234.default";
  const { browser, home, close } = await launch({ browser: "firefox", allow: [site.origin], profile });
  onTestFinished(close);
  // This stands in for the desktop's portal. Firefox ends the script when it closes the port.
  const portal = join(home, "portal");
  writeFileSync(portal, `#!/bin/sh\nsetsid --fork '${PROGRAM}' "$@"\nexec sleep 180 <&- >&-\n`, { mode: 0o755 });
  const manifest = join(home, ".mozilla/native-messaging-hosts/org.pagecl.host.json");
  writeFileSync(manifest, JSON.stringify({ ...JSON.parse(readFileSync(manifest, "utf8")), path: portal }));

  const page = await browser.newPage();
  await page.goto(site.origin, { timeout: 120_000 });
  const result = await page.evaluate(async () => {
    const buffer = (await cl.open()).buffer(new Int32Array([1, 2, 3]));
    return [[...(await buffer.read())], cl.lane.name];
  });
  expect(result).toEqual([[1, 2, 3], "shared"]);
  expect(hostProcesses(browser.process().pid).workers).toEqual([]);
});

/** A Snap or Flatpak Firefox has the desktop start the host, so no ancestor of the host has the profile open. */
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { User } from "./host.ts";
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

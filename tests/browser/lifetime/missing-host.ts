import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";

export function missingHostTests(browser, rig) {
  /** The error of a page's first call, blocking and awaited, once the manifest has been changed or removed. */
  async function errorWith(fields) {
    const { home, profile } = rig.launched;
    const folder =
      browser === "chromium" ? `${profile}/NativeMessagingHosts` : `${home}/.mozilla/native-messaging-hosts`;
    const file = join(folder, "org.pagecl.host.json");
    const original = readFileSync(file, "utf8");
    onTestFinished(() => writeFileSync(file, original));
    if (fields) writeFileSync(file, JSON.stringify({ ...JSON.parse(original), ...fields }));
    else rmSync(file);

    const page = await rig.open();
    const blocking = await page.evaluate("outcome(() => cl.clGetPlatformIDs())");
    const awaited = await page.evaluate("outcome(() => cl.open())");
    expect(awaited.name).toBe(blocking.name);
    if (blocking.name === "PAGECL_HOST_MISSING") expect(blocking.message).toContain("pagecl doctor");
    return blocking;
  }

  test("with no manifest, the error says to install, and what a Snap or Flatpak browser needs", async () => {
    const { name, message } = await errorWith(undefined);
    expect(name).toBe("PAGECL_HOST_MISSING");
    expect(message).toMatch(/cannot find.*pagecl install.*Snap or Flatpak/);
  });

  test("with a dead path in the manifest, the error says that the program may have moved", async () => {
    const { name, message } = await errorWith({ path: join(rig.launched.home, "gone") });
    expect(name).toBe("PAGECL_HOST_MISSING");
    expect(message).toMatch(/moved or deleted/);
  });

  test("with another extension's id in the manifest, the error says so", async () => {
    const { name, message } = await errorWith(
      browser === "chromium"
        ? { allowed_origins: [`chrome-extension://${"a".repeat(32)}/`] }
        : { allowed_extensions: ["other@example.test"] },
    );
    expect(name).toBe("PAGECL_HOST_MISSING");
    expect(message).toMatch(/another extension's id/);
  });

  test("a host of a later release refuses the extension, and the page gets both versions and the cure", async () => {
    const path = join(import.meta.dirname, "later-host.sh");
    const { name, message } = await errorWith({ path });
    expect(name).toBe("PAGECL_VERSION_MISMATCH");
    expect(message).toMatch(/extension has version 0\.0, and its host program has version \d.*Update the extension/);
  });
}

import { copyFileSync, readFileSync, rmSync, writeFileSync } from "node:fs";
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
    expect(blocking.message).toContain("pagecl doctor");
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

  test.each([
    [0, "Update the host program"],
    [2, "Update the extension"],
  ])("a host that speaks protocol %i is refused with both versions and the cure", async (protocol, cure) => {
    const path = join(rig.launched.home, `host-${protocol}.mjs`);
    copyFileSync(join(import.meta.dirname, "mock-host.mjs"), path);
    const { name, message } = await errorWith({ path });
    expect(name).toBe("PAGECL_VERSION_MISMATCH");
    expect(message).toContain(`host speaks protocol ${protocol}, and the extension speaks protocol 1. ${cure}`);
  });
}

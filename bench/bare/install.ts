/** A peer for the costs that no extension can avoid: two scripts in every page, and strings through native messaging. */
import { copyFileSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import ids from "../../manifests/extension-ids.json" with { type: "json" };
import type { BrowserName, Launched } from "../../tools/browser/launch.ts";
import { ROOT } from "../../tools/shell.ts";

const SOURCE = join(ROOT, "bench/bare");
const HOST = "org.pagecl.bare";

function writeInto(folder: string, name: string, text: string): void {
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, name), text);
}

/** Without `passesStrings`, both of its scripts are empty. */
export async function installBare(
  { browser, home, profile }: Launched,
  name: BrowserName,
  passesStrings: boolean,
): Promise<void> {
  const folder = join(home, "bare");
  const everywhere = { matches: ["<all_urls>"], run_at: "document_start", all_frames: true };
  const own =
    name === "chromium"
      ? { key: ids.chromiumKey, background: { service_worker: "background.js" } }
      : { browser_specific_settings: { gecko: { id: ids.firefox } }, background: { scripts: ["background.js"] } };
  const manifest = {
    ...{ manifest_version: 3, name: "Bare", version: "1", permissions: ["nativeMessaging"], ...own },
    host_permissions: everywhere.matches,
    content_scripts: [
      { ...everywhere, js: ["content.js"] },
      { ...everywhere, js: ["page.js"], world: "MAIN" },
    ],
  };
  writeInto(folder, "manifest.json", JSON.stringify(manifest));
  for (const script of ["content.js", "page.js"]) writeInto(folder, script, ";");
  for (const script of ["background.js", ...(passesStrings ? ["content.js"] : [])])
    copyFileSync(join(SOURCE, script), join(folder, script));

  const host = { name: HOST, description: "Keeps strings", type: "stdio", path: join(SOURCE, "host.mjs") };
  const [place, allowed] =
    name === "chromium"
      ? [join(profile, "NativeMessagingHosts"), { allowed_origins: [`chrome-extension://${ids.chromium}/`] }]
      : [join(home, ".mozilla/native-messaging-hosts"), { allowed_extensions: [ids.firefox] }];
  writeInto(place, `${HOST}.json`, JSON.stringify({ ...host, ...allowed }));
  await browser.installExtension(folder);
}

/** Starts a real browser with the built extension and host, apart from the user's own profiles and settings. */
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { setTimeout } from "node:timers/promises";
import puppeteer, { type Browser, type LaunchOptions as PuppeteerOptions } from "puppeteer-core";
import type { BidiBrowser } from "puppeteer-core/internal/bidi/Browser.js";
import ids from "../../manifests/extension-ids.json" with { type: "json" };
import { ROOT } from "../shell.ts";
import { PUBLIC_HOSTS, serve } from "./serve.ts";

export const BROWSERS = ["chromium", "firefox"] as const;
export type BrowserName = (typeof BROWSERS)[number];

export interface LaunchOptions {
  browser: BrowserName;
  lane?: "auto" | "port";
  /** Origins that may compute as top-level pages. */
  allow?: string[];
  headless?: boolean;
  /** The profile's folder, within the temporary home. */
  profile?: string;
  args?: string[];
  /** Firefox preferences. */
  prefs?: Record<string, unknown>;
  /** Fields of settings.json. Its `sites` are added to those of `allow`. */
  settings?: { sites?: object[]; [field: string]: unknown };
  env?: NodeJS.ProcessEnv;
  /** `false` starts a plain browser. */
  extension?: boolean;
  /** Lets the extension open its first-run page, which it does only while the settings list no site. */
  firstRun?: boolean;
}

export interface Launched extends AsyncDisposable {
  browser: Browser;
  home: string;
  profile: string;
  settingsFile: string;
  /** The browser's environment. `pagecl` run in it sees the same settings. */
  env: NodeJS.ProcessEnv;
  /** Where the extension's own pages are. */
  extensionOrigin: string;
  /** Grants an origin, in frames under `top` if that is given. */
  allow(origin: string, top?: string): void;
  close(): Promise<void>;
}

export const HOST_PROGRAM = join(ROOT, "build/bin/pagecl");

const PROGRAMS: Record<BrowserName, string[]> = {
  chromium: ["chromium", "chromium-browser", "google-chrome"],
  firefox: ["firefox-esr", "firefox"],
};
const FIREFOX_UUID = "5f0c1a52-7d0e-4c53-9a55-3b1f6a2c9e41";

/** With a site in the settings, the extension opens no first-run page. */
const PLACEHOLDER_SITE = { origin: "https://refused.test", top: "https://refused.test", access: "deny" };

function findBrowser(name: BrowserName): string {
  const variable = `PAGECL_${name.toUpperCase()}`;
  const folders = (process.env.PATH ?? "").split(delimiter);
  const candidates = PROGRAMS[name].flatMap((program) => folders.map((folder) => join(folder, program)));
  const found = process.env[variable] ?? candidates.find(existsSync);
  if (!found) throw new Error(`None of ${PROGRAMS[name].join(", ")} is on PATH. Install one, or set ${variable}.`);
  return found;
}

function writeJson(file: string, value: object): void {
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(`${file}.new`, JSON.stringify(value, null, 2));
  renameSync(`${file}.new`, file);
}

function grant(origin: string, top = origin): object {
  return { origin, top, access: "allow" };
}

function environment(home: string, options: LaunchOptions): NodeJS.ProcessEnv {
  return {
    ...process.env,
    // A window needs the display's cookie, which is looked for under HOME.
    XAUTHORITY: process.env.XAUTHORITY ?? join(homedir(), ".Xauthority"),
    HOME: home,
    XDG_CONFIG_HOME: join(home, ".config"),
    XDG_DATA_HOME: join(home, ".local/share"),
    XDG_STATE_HOME: join(home, ".local/state"),
    XDG_CACHE_HOME: join(ROOT, "build/browser-cache"),
    ...options.env,
  };
}

function chromiumOptions({ args = [] }: LaunchOptions): PuppeteerOptions {
  return {
    browser: "chrome",
    pipe: true,
    enableExtensions: true,
    args: [
      ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
      ...["--disable-quic", "--disable-background-networking", "--disable-component-update"],
      `--host-resolver-rules=${PUBLIC_HOSTS.map((host) => `MAP ${host} 127.0.0.1`).join(",")}`,
      "--ip-address-space-overrides=127.0.0.1:0=public",
      "--ignore-certificate-errors",
      ...args,
    ],
  };
}

function firefoxOptions({ args = [], prefs }: LaunchOptions): PuppeteerOptions {
  return {
    browser: "firefox",
    networkEnabled: false,
    acceptInsecureCerts: true,
    args: ["-remote-allow-system-access", ...args],
    extraPrefsFirefox: {
      "network.dns.localDomains": PUBLIC_HOSTS.join(","),
      "extensions.webextensions.uuids": JSON.stringify({ [ids.firefox]: FIREFOX_UUID }),
      ...prefs,
    },
  };
}

/**
 * While WebDriver BiDi listens for Firefox's Workers, a Worker that starts another sometimes stalls for good. No
 * preference turns that listener off, so this removes it from within the browser's own window.
 */
async function stopListeningForWorkers(browser: Browser): Promise<void> {
  const { connection } = browser as unknown as BidiBrowser;
  const listener = "chrome://remote/content/shared/js-process-actors/WebDriverWorkerListenerActor.sys.mjs";
  const expression = `ChromeUtils.importESModule("${listener}").unregisterWebDriverWorkerListenerActor()`;
  const ownWindows: object = { "moz:scope": "chrome" };
  const { result } = await connection.send("browsingContext.getTree", ownWindows);
  for (const { context } of result.contexts) {
    await connection.send("script.evaluate", { expression, target: { context }, awaitPromise: false });
  }
}

/** Chromium reports an installation before the background has run, and it is the background that registers `cl`. */
async function scriptsRegistered(browser: Browser): Promise<void> {
  const target = await browser.waitForTarget((it) => it.url().endsWith("/background.js"), { timeout: 120_000 });
  const session = await target.createCDPSession();
  const expression = "chrome.scripting.getRegisteredContentScripts().then(({ length }) => length > 0)";
  while ((await session.send("Runtime.evaluate", { expression, awaitPromise: true })).result.value !== true) {
    await setTimeout(20);
  }
  await session.detach();
}

/** Firefox shows no driver its background, so a page is loaded until it has the scripts. */
async function scriptsInjected(browser: Browser): Promise<void> {
  const server = await serve({ pages: { "/": "" } });
  const page = await browser.newPage();
  // The extension reloads a page that has missed the scripts, which interrupts the driver.
  const hasScripts = () => page.goto(server.origin).then(() => page.evaluate("'pagecl' in window"));
  const deadline = Date.now() + 120_000;
  while (!(await hasScripts().catch(() => false)) && Date.now() < deadline) await setTimeout(20);
  await page.close();
  await server.close();
}

export async function launch(options: LaunchOptions): Promise<Launched> {
  const isChromium = options.browser === "chromium";
  const home = mkdtempSync(join(tmpdir(), "pagecl-browser-"));
  const profile = join(home, options.profile ?? "profile");
  const settingsFile = join(home, ".config/pagecl/settings.json");
  const env = environment(home, options);
  let browser: Browser | undefined;

  const close = async () => {
    await browser?.close();
    rmSync(home, { recursive: true, force: true, maxRetries: 5 });
  };
  const allow = (origin: string, top?: string) => {
    const settings = JSON.parse(readFileSync(settingsFile, "utf8"));
    writeJson(settingsFile, { ...settings, sites: [...settings.sites, grant(origin, top)] });
  };

  try {
    mkdirSync(profile, { recursive: true });
    const granted = (options.allow ?? []).map((origin) => grant(origin));
    const sites = [...granted, ...(options.settings?.sites ?? []), ...(options.firstRun ? [] : [PLACEHOLDER_SITE])];
    // Tests and benchmarks check their results, so they may use barriers where only an old PoCL is to be had.
    const defaults = { version: 1, lane: options.lane ?? "auto", unsafeBarriers: true };
    writeJson(settingsFile, { ...defaults, ...options.settings, sites });
    if (options.extension !== false) {
      const where = isChromium ? ["--profile", profile] : [];
      execFileSync(HOST_PROGRAM, ["install", "--browser", options.browser, ...where], { env, stdio: "pipe" });
    }
    browser = await puppeteer.launch({
      ...(isChromium ? chromiumOptions(options) : firefoxOptions(options)),
      executablePath: findBrowser(options.browser),
      userDataDir: profile,
      headless: options.headless ?? true,
      ...(options.headless === false && { defaultViewport: null }),
      env,
      timeout: 120_000,
      protocolTimeout: 900_000,
    });
    if (!isChromium) await stopListeningForWorkers(browser);
    if (options.extension !== false) await browser.installExtension(join(ROOT, "build/extension", options.browser));
    if (options.extension !== false && isChromium) await scriptsRegistered(browser);
    else if (options.extension !== false && options.settings?.inject !== "allowed") await scriptsInjected(browser);
  } catch (error) {
    await close();
    throw error;
  }
  const extensionOrigin = isChromium ? `chrome-extension://${ids.chromium}` : `moz-extension://${FIREFOX_UUID}`;
  return { browser, home, profile, settingsFile, env, extensionOrigin, allow, close, [Symbol.asyncDispose]: close };
}

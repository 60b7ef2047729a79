/** The Manifest V3 of each browser. It names no content script: background/injection.ts registers them. */
import ids from "../manifests/extension-ids.json" with { type: "json" };
import { version } from "../package.json" with { type: "json" };

export type Target = "chromium" | "firefox";

const icons = Object.fromEntries([16, 32, 48, 128].map((size) => [size, `icons/${size}.png`]));

const permissions = ["nativeMessaging", "scripting", "storage"];

/**
 * Mozilla counts what goes to a native program as collected, though it stays on the computer. The host gets the origin
 * of each site that asks to compute, and that site's kernels and data.
 */
const dataCollection = { required: ["browsingActivity", "websiteContent"] };

const common = {
  manifest_version: 3,
  name: "PageCL",
  version,
  description: "Lets the sites that you allow run OpenCL on this computer's GPUs and CPUs.",
  icons,
  action: { default_title: "PageCL", default_popup: "popup.html", default_icon: icons },
  options_ui: { page: "options.html", open_in_tab: true },
  host_permissions: ["<all_urls>"],
};

/** The manifest, and the small files that it names. */
export const manifestFiles: Record<Target, Record<string, object | string>> = {
  chromium: {
    "manifest.json": {
      ...common,
      key: ids.chromiumKey,
      minimum_chrome_version: "140",
      background: { service_worker: "background.js" },
      permissions: [...permissions, "declarativeNetRequestWithHostAccess", "offscreen"],
    },
  },
  firefox: {
    "manifest.json": {
      ...common,
      browser_specific_settings: {
        gecko: { id: ids.firefox, strict_min_version: "140.0", data_collection_permissions: dataCollection },
      },
      background: { scripts: ["background.js"] },
      permissions: [...permissions, "webRequest", "webRequestBlocking"],
      web_accessible_resources: [{ resources: ["not-yet.txt"], matches: ["<all_urls>"] }],
    },
    "not-yet.txt": "\n",
  },
};

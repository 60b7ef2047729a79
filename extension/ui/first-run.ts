/** Tests the whole chain. The page loads the same two scripts that a web page gets. */
import type { Everyday } from "../../client/everyday/types.ts";
import { call } from "./call.ts";
import { find, messageOf, showMessage } from "./dom.ts";
import source from "./first-run.cl";
import { onInjectChosen, showInject } from "./inject-choice.ts";

const ALL_SITES = { origins: ["<all_urls>"] };
const COUNT = 4096;
const LINUX_DRIVER = "Install your GPU's OpenCL driver, or PoCL (`pocl-opencl-icd`).";
const WINDOWS_DRIVER = "Install the graphics driver from your GPU's maker. If you have it, `pagecl doctor` says more.";

const cl = window.pagecl as Everyday;
const system = chrome.runtime.getPlatformInfo().then(({ os }) => (os === "linux" || os === "win" ? os : "other"));

/** Each step tells what it found, or throws. */
const STEPS: Record<string, () => Promise<string>> = {
  async extension() {
    const granted = await chrome.permissions.contains(ALL_SITES);
    find("#grant").hidden = granted;
    if (!granted) throw new Error("The browser keeps PageCL from some sites, so their pages have no `cl`.");
    return `Version ${chrome.runtime.getManifest().version}`;
  },
  async host() {
    const { version, error, settings } = await call("settings", { type: "getSettings" }).catch((missing) => {
      find<HTMLDetailsElement>("#install").open = true;
      throw missing;
    });
    if (error !== "") throw new Error(error);
    showInject(settings);
    return `Version ${version}`;
  },
  async devices() {
    const devices = await cl.devices();
    if (devices.length === 0) throw new Error((await system) === "win" ? WINDOWS_DRIVER : LINUX_DRIVER);
    return devices.map(({ name, type }) => `${type.toUpperCase()}: ${name}`).join("\n");
  },
  async kernel() {
    const gpu = await cl.open();
    const { kernels } = await gpu.build<"square">(source);
    const values = gpu.buffer(Uint32Array.from({ length: COUNT }, (_, index) => index));
    kernels.square(COUNT, values);
    const wrong = (await values.read()).findIndex((value, index) => value !== index * index);
    if (wrong >= 0) throw new Error(`${gpu.device.name} got the square of ${wrong} wrong. Run \`pagecl doctor\`.`);
    return `${COUNT} numbers squared on ${gpu.device.name}`;
  },
};

async function runSteps(): Promise<boolean> {
  for (const [name, step] of Object.entries(STEPS)) {
    const item = find(`#${name}`);
    item.dataset.state = "running";
    try {
      showMessage(find("span", item), await step());
      item.dataset.state = "passed";
    } catch (error) {
      showMessage(find("span", item), messageOf(error));
      item.dataset.state = "failed";
      return false;
    }
  }
  return true;
}

void system.then((name) => {
  for (const part of document.querySelectorAll<HTMLElement>("[data-system]"))
    part.hidden = part.dataset.system !== name;
});
find("#setup-version").textContent = chrome.runtime.getManifest().version;
find(FIREFOX ? "#pin-chromium" : "#pin-firefox").hidden = true;
onInjectChosen(async (inject) => {
  const problem = await call("settings", { type: "setOptions", inject }).then(({ error }) => error, messageOf);
  showMessage(find("#problem"), problem);
});
find("#again").addEventListener("click", () => location.reload());
find("#grant").addEventListener("click", () => chrome.permissions.request(ALL_SITES).then(() => location.reload()));

void runSteps().then((passed) => {
  cl.close();
  find("#verdict").textContent = passed ? "PageCL works." : "PageCL does not work yet.";
});

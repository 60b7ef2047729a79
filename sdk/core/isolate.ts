/** Makes a page cross-origin isolated on a host that sets no headers. `isolator.ts` is the service worker. */
import { ASKERS, ISOLATOR } from "./isolation.ts";

/** After this long the page goes on as it is, since a later reload could lose what the visitor has typed. */
const MOST_WAIT_MS = 5000;

function activated(worker: ServiceWorker): Promise<boolean> {
  return new Promise((resolve) => {
    const look = (): void => {
      if (worker.state === "activated" || worker.state === "redundant") resolve(worker.state === "activated");
    };
    worker.addEventListener("statechange", look);
    look();
  });
}

/** Resolves to whether a reload would now come with the headers. */
async function prepare(script: URL): Promise<boolean> {
  const { serviceWorker } = navigator;
  if (!location.href.startsWith(new URL(".", script).href))
    throw new Error(`${script} must be in the page's folder or above it`);
  const existing = await serviceWorker.getRegistration();
  const other = existing?.active ?? existing?.waiting ?? existing?.installing;
  if (other && !other.scriptURL.endsWith(`/${ISOLATOR}`)) throw new Error("the site has a service worker of its own");

  const askers = await caches.open(ASKERS);
  const hasAsked = await askers.match(location.pathname);
  if (hasAsked && serviceWorker.controller) throw new Error("this browser did not take the service worker's headers");
  const { active, waiting, installing } = await serviceWorker.register(script);
  await askers.put(location.pathname, new Response());
  return activated((active ?? waiting ?? installing) as ServiceWorker);
}

/**
 * Lets the built-in devices use every core and take blocking calls. Call it first, since it may reload the page, once.
 * It resolves to whether the page is isolated, and never settles if it reloads.
 *
 * `folder` is where the site serves the package's file `pagecl-isolate.js`: the page's folder, or one above it.
 */
export async function isolate(folder: string | URL = "."): Promise<boolean> {
  if (!globalThis.document || top !== self) return globalThis.crossOriginIsolated === true;
  const reloadKey = `${ASKERS} ${location.pathname}`;
  try {
    if (crossOriginIsolated) sessionStorage.removeItem(reloadKey);
    if (crossOriginIsolated || !navigator.serviceWorker || sessionStorage.getItem(reloadKey))
      return crossOriginIsolated;
    const script = new URL(`${String(folder).replace(/\/$/, "")}/${ISOLATOR}`, document.baseURI);
    const tooLate = new Promise<false>((resolve) => setTimeout(resolve, MOST_WAIT_MS, false));
    if (!(await Promise.race([prepare(script), tooLate]))) return false;
    sessionStorage.setItem(reloadKey, "reloaded");
  } catch (error) {
    if (!crossOriginIsolated) console.warn(`PageCL could not isolate this page: ${(error as Error).message}`);
    return crossOriginIsolated;
  }
  location.reload();
  return new Promise(() => {});
}

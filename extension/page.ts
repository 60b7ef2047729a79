/**
 * Runs in every frame of every site, so it only defines accessors. They stand on Window.prototype, where a site's own
 * `var cl`, assignment or `<div id=cl>` takes the name from them.
 */
import type { CL } from "../client/everyday/types.ts";
import { WEBCL_GLOBALS } from "../client/webcl/names.ts";

/** build-page.ts wraps client.ts in this function, which engines skip over until it is called. */
declare function loadClient(): typeof import("./client.ts");

let client: ReturnType<typeof loadClient> | undefined;
let cl: CL | undefined;
let webcl: Record<string, unknown> | undefined;

function getCl(): CL {
  client ??= loadClient();
  cl ??= client.inPage(() => String(loadClient));
  return cl;
}

function getWebCL(name: string): unknown {
  const base = getCl();
  webcl ??= client?.createWebCL(base);
  return webcl?.[name];
}

function offer(name: string, get: (name: string) => unknown): void {
  Object.defineProperty(Window.prototype, name, {
    configurable: true,
    // Named elements live on the object behind Window.prototype.
    get: () => Reflect.get(Object.getPrototypeOf(Window.prototype), name, window) ?? get(name),
    set(value: unknown) {
      Object.defineProperty(window, name, { value, writable: true, enumerable: true, configurable: true });
    },
  });
}

for (const name of ["cl", "pagecl"]) offer(name, getCl);
for (const name of WEBCL_GLOBALS) offer(name, getWebCL);

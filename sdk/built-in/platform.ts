/** The few things that a browser and Node.js do differently. Node's modules are named in a way that bundlers ignore. */
import { ISOLATOR } from "../core/isolation.ts";

interface NodeModules {
  "node:worker_threads": {
    Worker: new (url: URL, options: object) => NodeWorker;
    parentPort: MessagePort;
  };
  "node:fs/promises": { readFile(url: URL): Promise<Uint8Array<ArrayBuffer>> };
  "node:os": { availableParallelism(): number };
}

interface NodeWorker extends Pick<Worker, "postMessage" | "terminate"> {
  on(type: "error", listener: (error: Error) => void): void;
  unref(): void;
}

type NodeModule = <Name extends keyof NodeModules>(name: Name) => NodeModules[Name];
const node = (globalThis as { process?: { getBuiltinModule?: NodeModule } }).process?.getBuiltinModule;

export type Thread = Pick<Worker, "postMessage" | "terminate">;

export const cores = (): number => node?.("node:os").availableParallelism() ?? navigator.hardwareConcurrency;

/** The service worker of `isolate()` gives a Worker's script its headers only within its own folder. */
function isServedWithPage(url: string): boolean {
  const controller = navigator.serviceWorker?.controller?.scriptURL;
  if (controller?.endsWith(`/${ISOLATOR}`)) return url.startsWith(new URL(".", controller).href);
  return new URL(url).origin === self.origin;
}

/** Starts a module in a thread that does not keep Node.js from ending. */
export function startThread(url: string, onError: (message: string) => void): Thread {
  if (node) {
    const worker = new (node("node:worker_threads").Worker)(new URL(url), { execArgv: [] });
    worker.on("error", (error) => onError(error.message));
    worker.unref();
    return worker;
  }
  // A Worker's own script must be of the page's origin, but what that script imports need not be.
  const importer = (): Blob => new Blob([`import ${JSON.stringify(url)};`], { type: "text/javascript" });
  const script = isServedWithPage(url) ? url : URL.createObjectURL(importer());
  const worker = new Worker(script, { type: "module", name: "PageCL" });
  worker.onerror = (event) => {
    event.preventDefault();
    onError(event.message || `${url} could not be loaded, or the page's Content-Security-Policy bars it`);
  };
  return worker;
}

/** In a thread: where the messages of the thread that started it arrive. */
export const parent = (): Pick<MessagePort, "onmessage"> => node?.("node:worker_threads").parentPort ?? (self as never);

/** Whether listening to `port` keeps Node.js from ending. */
export function keepAlive(port: MessagePort, keeps: boolean): void {
  (port as { ref?(): void; unref?(): void })[keeps ? "ref" : "unref"]?.();
}

/** Whether this is a page's thread in WebKit, through which the Workers' messages, storage and downloads all pass. */
export const relaysForWorkers = (): boolean =>
  "document" in globalThis && /^(?!.*Chrome\/).*AppleWebKit\//.test(navigator.userAgent);

/**
 * Firefox fetches and unpacks for a Worker only while the page's own thread takes tasks, which it also does during a
 * synchronous request. Other browsers need no such help.
 */
export function letWorkersFetch(): void {
  if (!navigator.userAgent.includes("Firefox")) return;
  try {
    const request = new XMLHttpRequest();
    request.open("GET", "data:,", false);
    request.send();
  } catch {
    // The page's policy bars the request. Only a blocking call that must load the compiler needs it.
  }
}

/** `onPiece` hears the size of each piece as it arrives. */
export async function download(
  url: string,
  onPiece: (bytes: number) => void = () => {},
): Promise<Uint8Array<ArrayBuffer>> {
  if (node && url.startsWith("file:")) return node("node:fs/promises").readFile(new URL(url));
  const count = new TransformStream<Uint8Array, Uint8Array>({
    transform(piece, stream) {
      onPiece(piece.length);
      stream.enqueue(piece);
    },
  });
  try {
    const response = await fetch(url);
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    return new Uint8Array(await new Response(response.body?.pipeThrough(count)).arrayBuffer());
  } catch (error) {
    throw new Error(`${url} could not be fetched (${(error as Error).message})`);
  }
}

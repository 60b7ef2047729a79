/** Gives the program the extension's devices if it can, and otherwise the built-in one. */
import type { CL, WorkerLink } from "../../core/index.ts";
import { isolate } from "../../core/isolate.ts";
import { isInstalled, load, saveKernels } from "../../core/load.ts";
import { byId, element } from "./dom.ts";

/** Where the port has put the built-in devices' files. It is empty if it has brought none. */
export const FOLDER = document.body.dataset.builtIn ?? "";

export const HOW_TO_ISOLATE =
  "Open it in a tab of its own and not in a private window, over https or from localhost. Or serve it with these headers:\n" +
  "Cross-Origin-Opener-Policy: same-origin\nCross-Origin-Embedder-Policy: require-corp";

/** PageCL reports Stop in its toolbar popup as a lost or refused session. */
export const isToolbarStop = (message: string): boolean => message.includes("The user stopped it");

function showProgress({ loaded, total }: { loaded: number; total: number }): void {
  const megabytes = (bytes: number): string => (bytes / 1e6).toFixed(1);
  byId("download").hidden = loaded === total;
  byId("downloaded").textContent = `${megabytes(loaded)} of ${megabytes(total)} MB`;
  byId<HTMLProgressElement>("progress").value = loaded / total;
}

export class Devices {
  #builtIn: CL | undefined;

  constructor(
    private readonly name: string,
    private readonly base: URL,
    private readonly blocks: boolean,
  ) {}

  get mayAsk(): boolean {
    return isInstalled() && !this.#builtIn;
  }

  async attach(worker: Worker, signal: AbortSignal): Promise<WorkerLink> {
    byId("download").hidden = true;
    try {
      if (this.mayAsk) return await (globalThis.pagecl as CL).attach(worker, { signal });
    } catch (error) {
      const { message, machine } = error as Error & { machine?: string };
      // A visitor whose other machine is down must hear of that.
      if (!FOLDER || signal.aborted || machine || isToolbarStop(message)) throw error;
      byId("refusal").textContent = `The extension is here, but was not used. ${message}`;
      if (this.blocks) await isolate(FOLDER);
    }
    this.#builtIn ??= await this.#startBuiltIn();
    return this.#builtIn.attach(worker, { signal });
  }

  async #startBuiltIn(): Promise<CL> {
    byId("built-in").hidden = false;
    if (this.blocks && !(crossOriginIsolated && "SharedArrayBuffer" in globalThis)) {
      const cure = crossOriginIsolated ? "This browser has none; try another." : HOW_TO_ISOLATE;
      throw new Error(
        `This program waits for its device, which takes the shared memory of a cross-origin isolated page. ${cure}\n` +
          "A program that is linked with -sJSPI needs none of this.",
      );
    }
    const file = `${this.name}.kernels`;
    const kernels = new URL(encodeURIComponent(file), this.base);
    const cl = await load({ builtIn: true, kernels, record: true, onProgress: showProgress });
    // Only the program's Worker needs a session.
    cl.close();
    byId("save-kernels").onclick = async () => {
      element("a", { href: URL.createObjectURL(new Blob([await saveKernels()])), download: file }).click();
    };
    return cl;
  }
}

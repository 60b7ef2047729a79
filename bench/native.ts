/** Drives the native peer. */
import { join } from "node:path";
import type { DeviceTraits } from "pagecl/array";
import { ROOT } from "../tools/shell.ts";
import { LinePeer } from "./line-peer.ts";
import type { Figures, Trial, Work } from "./work.ts";

export interface Device extends DeviceTraits {
  name: string;
  driver: string;
  maxBufferBytes: number;
  fp64: boolean;
}

export class NativePeer extends LinePeer {
  constructor(deviceName: string) {
    super("The native peer", join(ROOT, "build/bin/pagecl-bench"), [deviceName], "ignore");
  }

  describe(): Promise<Device> {
    return this.ask({ action: "describe" });
  }

  /** The process holds one trial. Closing the trial ends the process. */
  async start(engine: "native" | "clblast", work: Work): Promise<Trial> {
    try {
      await this.ask({ action: "start", engine, work });
    } catch (error) {
      await this.close();
      throw error;
    }
    return { sample: (repeats) => this.ask<Figures>({ action: "sample", repeats }), close: () => this.close() };
  }
}

/** All that `createCl` is given by the place where it runs. */
import type { Reply } from "../wire/frames.ts";
import type { Closed, ListedMachine, Ready, Waiting } from "../wire/news.ts";
import type { Connector } from "./link.ts";

export interface WorkerSessionOptions {
  check: boolean;
  meter: boolean;
  /** The index of the only device that the Worker may see, or -1 for all. */
  device: number;
  machine?: string;
  signal?: AbortSignal;
  /** Hears how the start on another machine goes. */
  progress(message: Waiting | Ready): void;
  onEnd(reason: Closed): void;
}

/** The page's hold on a session that one of its Workers uses. */
export interface WorkerSession {
  /** Rejects with `Closed`. */
  readMeter(): Promise<Reply>;
  close(): void;
}

export interface Surroundings {
  connect: Connector;
  /** Lists the machines that a session can run on. Without it there is only the one that `connect` reaches. */
  survey?(): Promise<ListedMachine[]>;
  /** Starts a session for a Worker, which takes it with `connect()`. Rejects with `Closed`. */
  attach(worker: Worker | MessagePort, options: WorkerSessionOptions): Promise<WorkerSession>;
  /** False turns off the memo, so that a test can show that it changes nothing. */
  memoizes?: boolean;
}

/** Puts `cl` together. */

import { asyncCalls, blockingCalls, CLIENTS } from "../api/bindings.ts";
import { Client } from "../api/client.ts";
import { size } from "../api/marshal.ts";
import type { HandedOver, HandOverOptions } from "../lanes/hand-over.ts";
import type { Connector } from "../lanes/link.ts";
import { CLError, CONSTANTS, closedError, fail, show } from "../session/errors.ts";
import type { Closed } from "../wire/bridge.ts";
import { CL_INVALID_OPERATION, CL_INVALID_VALUE } from "../wire/generated/constants.ts";
import { listDevices, openGpu } from "./gpu.ts";
import { abortable, requireOptions } from "./scope.ts";
import type { AttachOptions, CL, DeviceTimes, Everyday, Lane, WorkerLink } from "./types.ts";

declare const VERSION: string;

/** What differs between a page and its Worker. */
export interface Surroundings {
  connect: Connector;
  /** False turns off the memory of calls that have passed, to show that it changes nothing. */
  memoizes?: boolean;
  handOver(worker: Worker | MessagePort, options: Omit<HandOverOptions, "url">): Promise<HandedOver>;
}

function throwClosed(reason: Closed | Error): never {
  throw reason instanceof Error ? reason : closedError(reason.name, reason.message);
}

async function attach(
  surroundings: Surroundings,
  worker: Worker | MessagePort,
  options: AttachOptions = {},
): Promise<WorkerLink> {
  if (typeof worker?.postMessage !== "function") fail(CL_INVALID_VALUE, `attach() takes a Worker, not ${show(worker)}`);
  requireOptions(options, ["device", "check", "meter"]);
  const check = Boolean(options.check);
  const device = options.device === undefined || check ? -1 : size(options.device, "device");
  const { readMeter, close } = await surroundings
    .handOver(worker, { check, meter: Boolean(options.meter), device })
    .catch(throwClosed);
  return {
    close,
    async times() {
      if (!options.meter) fail(CL_INVALID_OPERATION, "times() needs attach(worker, { meter: true })");
      const { value, error } = await readMeter().catch(throwClosed);
      return error ? fail(error.code, error.message) : (value as DeviceTimes);
    },
  };
}

/** A checked `cl` shares its `target` with the one that opened it, so the page's listeners hear both. */
export function createCl(surroundings: Surroundings, check = false, target = new EventTarget()): CL {
  const client = new Client(surroundings.connect, check, target, surroundings.memoizes);
  let checked: CL | undefined;
  const everyday: Everyday = {
    version: VERSION,
    get lane(): Lane {
      const link = client.current?.link;
      return { name: link?.shared ? "shared" : "port", reason: link?.reason ?? "no session has started" };
    },
    get lastError() {
      return client.lastError;
    },
    async ready() {
      const { session } = client;
      session.remind();
      await session.link.settled;
      if (session.lost) throw session.lost;
      return everyday.lane;
    },
    devices: () => listDevices(client),
    open(options = {}) {
      if (options?.check && !check) {
        checked ??= createCl(surroundings, true, target);
        return checked.open(options);
      }
      return abortable(options, ["type", "fp64", "device", "check"], async () => {
        const { session } = client;
        options.signal?.addEventListener("abort", () => session.close("the signal given to cl.open() was aborted"));
        return openGpu(client, cl, options);
      });
    },
    attach: (worker, options) => attach(surroundings, worker, options),
    close() {
      checked?.close();
      client.current?.close("the page called cl.close()");
    },
    addEventListener: (type, listener, options) => target.addEventListener(type, listener as EventListener, options),
    removeEventListener: (type, listener) => target.removeEventListener(type, listener as EventListener),
  };
  const cl = Object.assign(everyday, CONSTANTS, blockingCalls(client), {
    async: asyncCalls(client),
    CLError,
  }) as unknown as CL;
  CLIENTS.set(cl, client);
  return cl;
}

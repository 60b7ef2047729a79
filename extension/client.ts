/** Everything behind `window.cl`. It runs only when a page first touches one of our names, or in that page's Worker. */

import { createCl } from "../client/everyday/cl.ts";
import type { CL } from "../client/everyday/types.ts";
import { fail } from "../client/session/errors.ts";
import type { Surroundings } from "../client/session/surroundings.ts";
import { CL_INVALID_OPERATION, PAGECL_SESSION_LOST } from "../client/wire/generated/constants.ts";
import { type HandOver, handOver } from "./lanes/hand-over.ts";
import { PageLink } from "./lanes/page-link.ts";
import { survey } from "./lanes/survey.ts";
import { WorkerLink } from "./lanes/worker-link.ts";

export { createWebCL } from "../client/webcl/index.ts";

/** `ownSource` is the text of the function that this module is bundled into. */
export function inPage(ownSource: () => string): CL {
  let url: string | undefined;
  return createCl({
    connect: (events, check, machine) => new PageLink(events, check, machine),
    survey,
    attach(worker, options) {
      const module = `export default (handOver) => (${ownSource()})().inWorker(handOver);`;
      url ??= URL.createObjectURL(new Blob([module], { type: "text/javascript" }));
      return handOver(worker, url, options);
    },
  });
}

export async function inWorker(given: HandOver): Promise<CL> {
  let used = false;
  const surroundings: Surroundings = {
    connect(events, check, machine) {
      if (machine !== undefined)
        fail(CL_INVALID_OPERATION, "a Worker computes where the page says, with attach(worker, { machine })");
      if (check !== given.check)
        fail(CL_INVALID_OPERATION, "a Worker is checked if the page calls attach(worker, { check: true })");
      if (used) fail(PAGECL_SESSION_LOST, "session lost: the page must attach this Worker again");
      used = true;
      return new WorkerLink(events, given);
    },
    attach: () => fail(CL_INVALID_OPERATION, "only the page can attach a Worker"),
  };
  const cl = createCl(surroundings, given.check);
  await cl.ready();
  return cl;
}

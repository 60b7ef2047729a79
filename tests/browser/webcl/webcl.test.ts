/** The groups share one launch of each browser. `setUp`, `thrown` and `load` are page/index.html's. */
import { describe } from "vitest";
import { BROWSERS } from "../../../tools/browser/launch.ts";
import { openPage } from "./browser.ts";
import { events } from "./events.ts";
import { extension } from "./extension.ts";
import { interfaces } from "./interfaces.ts";
import { kernels, language } from "./kernels.ts";
import { pictures } from "./pictures.ts";

describe.each(BROWSERS)("WebCL in %s", (browser) => {
  const inPage = openPage(browser);
  extension(inPage);
  interfaces(inPage);
  events(inPage);
  kernels(inPage);
  language(inPage);
  pictures(inPage);
});

import { describe } from "vitest";
import { BROWSERS } from "../../../tools/browser/launch.ts";
import { useRig } from "../harness/rig.ts";
import { endingTests } from "./endings.ts";
import { missingHostTests } from "./missing-host.ts";
import { streamPages, streamTests } from "./stream.ts";

describe.each(BROWSERS)("%s", (browser) => {
  const rig = useRig(browser, streamPages);
  describe("waiting", () => streamTests(browser, rig));
  describe("a missing host", () => missingHostTests(browser, rig));
  describe("a session's end", () => endingTests(rig));
});

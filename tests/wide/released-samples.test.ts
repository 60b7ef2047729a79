/** A program that follows a release's manual still works. tests/compat/record.ts keeps the manual's samples. */
import { describe } from "vitest";
import { testSamples } from "../browser/api/samples.ts";
import { RELEASES } from "../compat/releases.ts";

describe.each(RELEASES)("the samples in the docs of release %s", (release) => {
  testSamples([`tests/compat/${release}/samples.md`]);
});

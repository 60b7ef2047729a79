/** Turns the fixtures into first inputs for each fuzzer, in the form that its source describes. */
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { ROOT } from "../../tools/shell.ts";

interface Step {
  calls: unknown[];
  data?: string;
  text?: string[];
}

const FIXTURES = join(ROOT, "tests/fixtures");
const RING_ACTIONS = { request: 0, take: 1, drop: 2, reply: 3, readReply: 4, express: 5, stripe: 6 };
const FRAME_PACKET = 3;

const textOf = (step: Step, seq: number | string) => `{"seq":${seq},"calls":${JSON.stringify(step.calls)},"ask":true}`;
const dataOf = (step: Step) => (step.text ? Buffer.from(step.text.join("\n")) : Buffer.from(step.data ?? "", "base64"));

function withLength(...parts: Buffer[]): Buffer {
  const message = Buffer.concat(parts);
  return Buffer.concat([Buffer.from(Uint32Array.of(message.length).buffer), message]);
}

function framingStep(step: Step, index: number): Buffer[] {
  const text = textOf(step, index + 1);
  const header = Buffer.from(Uint32Array.of(FRAME_PACKET, 0, dataOf(step).length, 0).buffer);
  return [
    withLength(Buffer.from(JSON.stringify({ type: "frame", text, data: dataOf(step).toString("base64") }))),
    withLength(header, dataOf(step), Buffer.from(text)),
  ];
}

function ringsStep(step: Step, index: number): Buffer[] {
  return Object.values(RING_ACTIONS).flatMap((action) => {
    const sends = [RING_ACTIONS.request, RING_ACTIONS.reply, RING_ACTIONS.express].includes(action);
    const text = Buffer.from(sends ? textOf(step, index + 1) : "").subarray(0, 0xffff);
    const header = Buffer.alloc(7, action);
    header.writeUInt32LE(dataOf(step).length, 1);
    header.writeUInt16LE(text.length, 5);
    return [header, text];
  });
}

const SEEDS = {
  framing: (steps: Step[]) => Buffer.concat([Buffer.of(255), ...steps.slice(0, 8).flatMap(framingStep)]),
  rings: (steps: Step[]) => Buffer.concat(steps.slice(0, 12).flatMap(ringsStep)),
  session: (steps: Step[]) =>
    steps.map((step) => `${textOf(step, "#")}\t${dataOf(step).toString("base64")}\n`).join(""),
};

export type Target = keyof typeof SEEDS;
export const TARGETS = Object.keys(SEEDS) as Target[];

export function writeSeeds(target: Target, folder: string): void {
  mkdirSync(folder, { recursive: true });
  for (const file of readdirSync(FIXTURES).filter((name) => name.endsWith(".json"))) {
    const { steps } = JSON.parse(readFileSync(join(FIXTURES, file), "utf8"));
    writeFileSync(join(folder, basename(file, ".json")), SEEDS[target](steps));
  }
}

/**
 * A Worker between the program and the page. A program that is running has no timers, so it must send each write at
 * once, and a flood of messages would freeze the page. This gathers them until the page asks for more.
 */
import type { Job, Report, Stream } from "./messages.ts";

const writes: Record<Stream, Uint8Array[]> = { output: [], errors: [] };
let others: Report[] = [];
let isAsked = true;

function joined(parts: Uint8Array[]): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(parts.reduce((size, { length }) => size + length, 0));
  let offset = 0;
  for (const part of parts) {
    bytes.set(part, offset);
    offset += part.length;
  }
  return bytes;
}

function answer(): void {
  if (!isAsked) return;
  const streams = (["output", "errors"] as const).filter((stream) => writes[stream].length > 0);
  const written = streams.map((stream): Report => ({ type: "write", stream, bytes: joined(writes[stream].splice(0)) }));
  if (written.length + others.length === 0) return;
  postMessage([...written, ...others]);
  others = [];
  isAsked = false;
}

function hear({ data }: MessageEvent<Report>): void {
  if (data.type === "write") writes[data.stream].push(data.bytes);
  else others.push(data);
  answer();
}

// The first message has the job and the port to the program. Each later one asks for more.
self.onmessage = ({ data, ports: [program] }: MessageEvent<Job | "more">) => {
  if (program) {
    program.onmessage = hear;
    program.postMessage(data);
  } else {
    isAsked = true;
    answer();
  }
};

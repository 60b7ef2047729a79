/** The Worker that runs the native peer's Wasm build. ../wasm.ts is the other end of its input. */
import { connect } from "pagecl";

declare function importScripts(url: string): void;

interface FileSystem {
  makedev(major: number, minor: number): number;
  getDevice(device: number): { stream_ops: object };
  registerDevice(device: number, operations: object): void;
}

let answer = "";
let unread = new Uint8Array();

function nextRequest(input: string): Uint8Array<ArrayBuffer> {
  const request = new XMLHttpRequest();
  request.open("POST", input, false);
  request.send(answer);
  return new TextEncoder().encode(request.responseText);
}

function readTerminalFrom(fs: FileSystem, input: string): void {
  const terminal = fs.makedev(5, 0);
  fs.registerDevice(terminal, {
    ...fs.getDevice(terminal).stream_ops,
    read(_: unknown, heap: Int8Array, offset: number, length: number): number {
      if (length > 0 && unread.length === 0) unread = nextRequest(input);
      const part = unread.subarray(0, length);
      heap.set(part, offset);
      unread = unread.subarray(part.length);
      return part.length;
    },
  });
}

self.onmessage = async ({ data: { input, deviceName } }: MessageEvent<{ input: string; deviceName: string }>) => {
  const cl = await connect();
  await cl.ready();
  const Module = {
    cl,
    arguments: [deviceName],
    preRun: [({ FS }: { FS: FileSystem }) => readTerminalFrom(FS, input)],
    print: (line: string) => {
      answer = line;
    },
  };
  self.onunhandledrejection = ({ reason }) => {
    answer = JSON.stringify({ error: `The Wasm peer crashed: ${reason}` });
    nextRequest(input);
  };
  Object.assign(globalThis, { Module });
  importScripts("peer.js");
};

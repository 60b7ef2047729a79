#!/usr/bin/env node
// The bare extension's host. It keeps each message, and gives the oldest back for "?". It parses nothing.
const kept = [];
const framed = (text) => Buffer.concat([Buffer.from(Uint32Array.of(text.length).buffer), Buffer.from(text)]);
const QUESTION = framed('{"text":"?"}');
let header;

process.stdin.on("readable", () => {
  for (;;) {
    header ??= process.stdin.read(4) ?? undefined;
    const body = header && process.stdin.read(header.readUInt32LE());
    if (!body) return;
    const message = Buffer.concat([header, body]);
    header = undefined;
    if (!message.equals(QUESTION)) kept.push(message);
    process.stdout.write(message.equals(QUESTION) ? kept.shift() : QUESTION);
  }
});

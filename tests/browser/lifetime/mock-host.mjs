#!/usr/bin/env node
/** A host of another release: it accepts any session, in the protocol that its file name ends with. */
const protocol = Number(/\d+$/.exec(process.argv[1].replace(".mjs", ""))[0]);
const body = Buffer.from(JSON.stringify({ type: "ready", protocol, nonce: "", lane: "port", blockingSeconds: 1 }));
process.stdin.once("data", () => {
  process.stdout.write(Buffer.concat([Buffer.from(Uint32Array.of(body.length).buffer), body]));
});

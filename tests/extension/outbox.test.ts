import { expect, test } from "vitest";
import { Outbox, requestOf } from "../../extension/src/session/outbox.ts";

test("an emptied outbox weighs nothing, even if the page gave away an array while its part waited", () => {
  const outbox = new Outbox();
  const data = new Uint8Array(100_000);
  outbox.addSealed([requestOf(["stage", data])].values());
  outbox.add(["stage", new Uint8Array(8)]);
  outbox.seal();
  outbox.peek();
  expect(outbox.bytes).toBeGreaterThan(data.length);
  structuredClone(data, { transfer: [data.buffer] });
  while (outbox.peek()) outbox.shift();
  expect(outbox.bytes).toBe(0);
});

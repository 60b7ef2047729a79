import fc from "fast-check";
import { expect, test } from "vitest";
import { FILE_SIZE, Rings } from "../../client/threads/rings.ts";
import { MemoryStore } from "../../client/threads/stores.ts";
import { BytesPayload, copyOf, MAX_SHARED_DATA, NO_DATA } from "../../client/wire/frames.ts";

function pair() {
  const memory = new SharedArrayBuffer(FILE_SIZE);
  const [page, host] = [new Rings(new MemoryStore(memory), "page"), new Rings(new MemoryStore(memory), "host")];
  return { page, host, words: new Uint32Array(memory) };
}

test.each(["up", "down"])(
  "frames of any size go %s whole and in order, however the ring wraps and fills",
  (direction) => {
    const frame = fc.record({
      text: fc.string({ unit: "grapheme", minLength: 1, maxLength: 600, size: "max" }),
      size: fc.oneof(fc.nat(1100), fc.integer({ min: MAX_SHARED_DATA - 70, max: MAX_SHARED_DATA })),
      hold: fc.boolean(),
    });
    const property = fc.property(fc.array(frame, { minLength: 40, maxLength: 60 }), (frames) => {
      const { page, host } = pair();
      const [writer, reader] = direction === "up" ? [page, host] : [host, page];
      const received = [];
      const take = (text, data) => {
        const bytes = Buffer.from(copyOf(data));
        return (
          received.push({ text, size: bytes.equals(Buffer.alloc(data.size, received.length)) ? data.size : -1 }) > 0
        );
      };
      for (const [index, { text, size, hold }] of frames.entries()) {
        while (!writer.trySend(text, new BytesPayload(Buffer.alloc(size, index)), hold))
          expect(reader.receive(take)).toBe(true);
      }
      writer.flush();
      reader.receive(take);
      expect(received).toEqual(frames.map(({ text, size }) => ({ text, size })));
    });
    fc.assert(property, { seed: 1, numRuns: 10 });
  },
);

test.each([10, 150, 1000])("held frames of %i characters arrive in order, around and around the ring", (length) => {
  const { page, host } = pair();
  const textOf = (number) => String(number).padEnd(length);
  let [sent, received, wrong] = [0, 0, 0];
  const take = (text) => {
    if (text !== textOf(received++)) wrong++;
    return true;
  };
  while (sent * Math.max(64, length) < 9 * 2 ** 20) {
    for (let i = 0; i < 301; i++) host.trySend(textOf(sent++), NO_DATA, true);
    host.flush();
    page.receive(take);
  }
  expect({ received, wrong }).toEqual({ received: sent, wrong: 0 });
});

test("a frame that the reader declines is offered again", () => {
  const { page, host } = pair();
  page.trySend("a", NO_DATA);
  expect(host.receive(() => false)).toBe(false);
  expect(host.receive((text) => text === "a")).toBe(true);
});

test("a half-written cursor is ignored, and a forged record is an error", () => {
  const { page, host, words } = pair();
  host.trySend("a", NO_DATA);
  words[128 / 4 + 1] ^= 1;
  expect(page.receive(() => true)).toBe(false);
  words[128 / 4 + 1] ^= 1;
  words[(4096 + 16 * 2 ** 20) / 4] = 0;
  expect(() => page.receive(() => true)).toThrow("damaged");
});

import fc from "fast-check";
import { expect, test } from "vitest";
import { Layout } from "../../client/calls/layout.ts";
import { BytesPayload } from "../../client/wire/frames.ts";

const small = fc.integer({ min: 1, max: 5 });

test("a region is packed and unpacked in chunks of any size as it is byte by byte", () => {
  const triples = [fc.tuple(small, small, small), fc.tuple(fc.nat(2), fc.nat(2), fc.nat(2))];
  const property = fc.property(
    ...triples,
    fc.nat(3),
    fc.nat(7),
    fc.integer({ min: 1, max: 40 }),
    (region, origin, rowPad, slicePad, chunk) => {
      const row = region[0] + rowPad;
      const slice = row * region[1] + slicePad;
      const places = [];
      for (let z = 0; z < region[2]; z++) {
        for (let y = 0; y < region[1]; y++) {
          for (let x = 0; x < region[0]; x++)
            places.push(origin[0] + x + (origin[1] + y) * row + (origin[2] + z) * slice);
        }
      }
      const source = new Uint8Array(places.at(-1) + 1).map((_, at) => (at % 255) + 1);
      const target = new Uint8Array(source.length);
      const [from, to] = [source, target].map((bytes) => new Layout(bytes, region, row, slice, origin));
      for (let at = 0; at < from.size; at += chunk) {
        const part = from.gather(at, Math.min(chunk, from.size - at));
        expect([...part]).toEqual(places.slice(at, at + chunk).map((place) => source[place]));
        to.scatter(at, new BytesPayload(part));
      }
      expect(target).toEqual(source.map((byte, at) => (places.includes(at) ? byte : 0)));
      expect(() => new Layout(source.subarray(1), region, row, slice, origin)).toThrow(`needs ${source.length} bytes`);
    },
  );
  fc.assert(property, { seed: 2, numRuns: 300 });
});

test("an array that is transferred away in mid-transfer is a named error", () => {
  const bytes = new Uint8Array(8);
  const layout = new Layout(bytes, [8]);
  structuredClone(bytes.buffer, { transfer: [bytes.buffer] });
  expect(() => layout.gather(0, 8)).toThrow("detached");
});

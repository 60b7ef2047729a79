/**
 * Random programs. A program is a list of batches. The calls of a batch are made without awaiting any, and the page
 * then awaits them all.
 */
import fc from "fast-check";

export function programs() {
  const among = (usual, rare) => fc.constantFrom(...Array(5).fill(usual), ...rare);
  const kinds = ["launch", "launch", "launch", "fill", "copy", "write", "read", "read", "later read", "finish"];
  const special = [
    "paint",
    "paint",
    "paint",
    "set event",
    "staging",
    "growing memory",
    "regained parent",
    "memory limit",
  ];
  const step = fc.record({
    kind: fc.constantFrom(...kinds, ...special),
    mode: fc.constantFrom("blocking", "async", "everyday"),
    /** The first three are of one context, and the third is out of order. The last is of another context. */
    queue: fc.constantFrom(0, 0, 0, 1, 2, 3),
    target: fc.nat(2),
    source: fc.nat(2),
    value: fc.nat(255),
    fault: among("", ["bad local size", "foreign buffer", "wrong type", "bad range", "failed image"]),
    after: among("", ["user event", "failed event"]),
    flag: fc.boolean(),
  });
  const batch = fc.record({ steps: fc.array(step, { minLength: 1, maxLength: 9 }), userEventFails: fc.boolean() });
  return fc.array(batch, { minLength: 1, maxLength: 3 });
}

/** For the built-in device, whose limit on memory cannot be lowered. */
export function programsWithinLimit() {
  const isWithin = ({ kind, fault }) => kind !== "memory limit" && fault !== "failed image";
  return programs().map((program) => program.map((batch) => ({ ...batch, steps: batch.steps.filter(isWithin) })));
}

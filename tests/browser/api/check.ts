/** Assertions for the cases, which run inside a page or a Worker. */

function text(value) {
  return JSON.stringify(value, (_, part) => {
    if (typeof part === "bigint") return `${part}n`;
    if (typeof part === "number" && (!Number.isFinite(part) || Object.is(part, -0))) return `<${1 / part} ${part}>`;
    return ArrayBuffer.isView(part) ? [...part] : part;
  });
}

export function ok(condition, what) {
  if (!condition) throw new Error(`not so: ${what}`);
}

/** Compares by value. A typed array equals a plain one with the same elements. */
export function equal(actual, expected) {
  if (text(actual) !== text(expected))
    throw new Error(`${text(actual)?.slice(0, 400)} is not ${text(expected)?.slice(0, 400)}`);
}

export function sameBytes(actual, expected) {
  const [a, b] = [actual, expected].map((view) => new Uint8Array(view.buffer, view.byteOffset, view.byteLength));
  equal(a.length, b.length);
  for (let at = 0; at < a.length; at++) if (a[at] !== b[at]) throw new Error(`byte ${at} is ${a[at]}, not ${b[at]}`);
}

export function matches(actual, pattern) {
  ok(pattern.test(actual), `${JSON.stringify(actual)} matches ${pattern}`);
}

/** Expects a thrown CLError, and returns it. */
export async function throws(name, pattern, action) {
  let error;
  try {
    await action();
  } catch (thrown) {
    error = thrown;
  }
  ok(error, `it throws ${name}`);
  matches(error.message, new RegExp(`^${name}\\b`));
  equal(error.name, name);
  matches(error.message, pattern);
  return error;
}

export function randomBytes(size, seed = 1) {
  const words = new Uint32Array(Math.ceil(size / 4));
  let state = seed;
  for (let index = 0; index < words.length; index++) {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    words[index] = state ^ (state >>> 15);
  }
  return new Uint8Array(words.buffer, 0, size);
}

export const sequence = (length) => Array.from({ length }, (_, index) => index);
export const nextTask = () => new Promise((resolve) => setTimeout(resolve, 10));

/** Copies through the bare extension, which passes strings to a host that keeps them, and back. */
import type { Trial, Work } from "../work.ts";
import { checkCopy, disturb, randomWords } from "./data.ts";
import { timeEach } from "./timing.ts";

const PART = 512 * 1024;
const IN_FLIGHT = 4;

interface Base64 {
  toBase64(): string;
  setFromBase64(text: string): void;
}

/** Sends `count` messages, a few at a time, and gives each reply to `take`. */
function exchange(
  count: number,
  make: (index: number) => string,
  take: (index: number, reply: string) => void,
): Promise<void> {
  return new Promise((resolve) => {
    let [sent, answered] = [0, 0];
    const send = (): void => {
      if (sent < count) document.dispatchEvent(new CustomEvent("bare:up", { detail: make(sent++) }));
    };
    const listener = (event: Event): void => {
      take(answered++, (event as CustomEvent<string>).detail);
      send();
      if (answered < count) return;
      document.removeEventListener("bare:down", listener);
      resolve();
    };
    document.addEventListener("bare:down", listener);
    for (let index = 0; index < IN_FLIGHT; index++) send();
  });
}

export function bareTrial(work: Work): Trial {
  if (work.kind !== "copy") throw new Error(`The bare extension cannot do ${work.kind}.`);
  const [sent, received] = [randomWords(work.bytes / 4), new Uint32Array(work.bytes / 4)];
  const part = ({ buffer }: Uint32Array, index: number) =>
    new Uint8Array(buffer).subarray(index * PART, (index + 1) * PART) as Uint8Array & Base64;
  const count = Math.ceil(work.bytes / PART);
  return {
    async sample() {
      disturb(sent);
      const write = await timeEach(1, () =>
        exchange(
          count,
          (index) => part(sent, index).toBase64(),
          () => {},
        ),
      );
      const read = await timeEach(1, () =>
        exchange(
          count,
          () => "?",
          (index, text) => part(received, index).setFromBase64(text),
        ),
      );
      checkCopy(sent, received);
      return { write, read };
    },
    close() {},
  };
}

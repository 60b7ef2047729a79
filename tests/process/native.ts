/** A session whose kernel makes the system calls that a test asks for. */
import type { User } from "./host.ts";
import { Session } from "./session.ts";

const NUMBERS = {
  write: 1,
  open: 2,
  ioctl: 16,
  access: 21,
  socket: 41,
  connect: 42,
  fork: 57,
  kill: 62,
  uname: 63,
  fcntl: 72,
  truncate: 76,
  rename: 82,
  mkdir: 83,
  link: 86,
  unlink: 87,
  chmod: 90,
  ptrace: 101,
  setsid: 112,
  prctl: 157,
  exit_group: 231,
  tgkill: 234,
  prlimit: 302,
};
const SIZE = 64 << 10;

export type SystemCall = (name: keyof typeof NUMBERS, ...args: (number | string | Buffer)[]) => Promise<number>;

/** A text or a buffer is passed by its address. A failure is the negative `errno`. `lastMemory` gives the arguments as the last call left them. */
export async function openNative(user: User, options = {}) {
  const session = await Session.open(user, options);
  const buffer = await session.buffer(SIZE);
  const kernel = await session.kernel("native.cl", "systemCall", buffer);
  let after = Buffer.alloc(0);
  const system: SystemCall = async (name, ...args) => {
    const memory = Buffer.alloc(SIZE);
    const words = new BigInt64Array(memory.buffer, 0, 6).fill(BigInt(NUMBERS[name]), 0, 1);
    let free = words.byteLength;
    for (const [index, argument] of args.entries()) {
      words[1 + index] = BigInt(typeof argument === "number" ? argument : free);
      if (typeof argument === "number") continue;
      words[5] |= 1n << BigInt(index);
      free += Buffer.from(argument).copy(memory, free) + 1;
    }
    await session.write(buffer, memory);
    await session.run(kernel);
    after = await session.read(buffer, Math.min(free, SIZE));
    return Number(after.readBigInt64LE());
  };
  return { session, system, lastMemory: () => after };
}

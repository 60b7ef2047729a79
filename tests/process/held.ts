import { closeSync, openSync, readdirSync, readFileSync, readlinkSync, readSync } from "node:fs";

/** The places where a text occurs in all that a process knows without opening a file: its memory, and its paths. */
export function heldBy(pid: number, text: string): string[] {
  const links = ["exe", "cwd", ...readdirSync(`/proc/${pid}/fd`).map((name) => `fd/${name}`)];
  const maps = readFileSync(`/proc/${pid}/maps`);
  const memory = openSync(`/proc/${pid}/mem`, "r");
  const regions = [...maps.toString().matchAll(/^(\w+)-(\w+) rw-p/gm)].map(([, start, end]) => {
    const region = Buffer.alloc(Number(BigInt(`0x${end}`) - BigInt(`0x${start}`)));
    readSync(memory, region, 0, region.length, BigInt(`0x${start}`));
    return region;
  });
  closeSync(memory);
  const parts = [...regions, maps, ...links.map((link) => readlinkSync(`/proc/${pid}/${link}`, "buffer"))];
  const holders = parts.filter((part) => part.includes(text));
  return holders.map((part) => part.toString("latin1", part.indexOf(text), part.indexOf(text) + 100));
}

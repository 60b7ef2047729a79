/** The kernel's iteration in JavaScript, which checks the device and tells how many iterations a view needs. */
import type { View } from "./view.ts";

const LEAST_LIMIT = 1500;
const PROBES_A_SIDE = 10;

export function escapeCount(cx: number, cy: number, limit: number): number {
  let x = 0;
  let y = 0;
  let count = 0;
  for (; count < limit && x * x + y * y < 256; count++) {
    const nextX = x * x - y * y + cx;
    y = 2 * x * y + cy;
    x = nextX;
  }
  return count;
}

/**
 * Deeper views may need far more iterations, but every point inside the set costs all that are allowed. So a few points
 * are followed to a ceiling that grows with the depth, and the limit is twice what most of those that escape need.
 */
export function limitFor({ x, y, zoom }: View): number {
  const ceiling = Math.round(LEAST_LIMIT * 2 ** (Math.max(zoom, 0) / 2));
  const offset = (step: number) => ((step + 0.5) / PROBES_A_SIDE - 0.5) * 10 ** -zoom;
  const counts = Array.from({ length: PROBES_A_SIDE ** 2 }, (_, i) =>
    escapeCount(x + offset(i % PROBES_A_SIDE), y + offset(Math.floor(i / PROBES_A_SIDE)), ceiling),
  );
  const escaped = counts.filter((count) => count < ceiling).sort((a, b) => a - b);
  const needed = escaped[Math.floor(escaped.length * 0.95)] ?? 0;
  return Math.min(Math.max(2 * needed, LEAST_LIMIT), ceiling);
}

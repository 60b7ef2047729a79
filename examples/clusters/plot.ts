/** Draws each pair of `points` in its cluster's colour, and gives the clusters' sizes from the largest down. */
export function plot(canvas: HTMLCanvasElement, points: Float64Array, labels: BigInt64Array): number[] {
  const context = canvas.getContext("2d") as CanvasRenderingContext2D;
  const reach = (axis: number) =>
    points.reduce((most, value, i) => (i % 2 === axis ? Math.max(most, Math.abs(value)) : most), 0);
  const scale = 0.48 * Math.min(canvas.width / reach(0), canvas.height / reach(1));
  const radius = labels.length > 5000 ? 1.5 : 5;
  const sizes = new Map<bigint, number>();
  context.clearRect(0, 0, canvas.width, canvas.height);
  for (const [row, label] of labels.entries()) {
    const [x = 0, y = 0] = points.subarray(2 * row);
    sizes.set(label, (sizes.get(label) ?? 0) + 1);
    context.fillStyle = `oklch(0.65 0.17 ${250 + 137.5 * Number(label)} / 0.7)`;
    context.beginPath();
    context.arc(canvas.width / 2 + x * scale, canvas.height / 2 - y * scale, radius, 0, 2 * Math.PI);
    context.fill();
  }
  return [...sizes.values()].sort((a, b) => b - a);
}

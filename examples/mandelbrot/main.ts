import { byId, formatMs, numberIn } from "../frame/dom.ts";
import { example } from "../frame/frame.ts";
import source from "./mandelbrot.cl";

const LIMIT = 1500;
/** A Misiurewicz point: the set repeats around it at every scale. */
const STAR = { x: -0.5622026215230372, y: 0.6428171490727752 };
const { width, height } = byId<HTMLCanvasElement>("double");
let centre = STAR;

const pixelSize = () => 10 ** -numberIn("zoom") / width;

function escapeCount(cx: number, cy: number): number {
  let [x, y, count] = [0, 0, 0];
  for (; count < LIMIT && x * x + y * y < 256; count++) [x, y] = [x * x - y * y + cx, 2 * x * y + cy];
  return count;
}

const rerun = example(async (gpu) => {
  if (!gpu.device.fp64 || !gpu.device.images)
    throw new Error("This needs a device with doubles and images. Pick another.");
  const picture = gpu.image(width, height);
  const counts = gpu.buffer(Int32Array, width * height);

  async function painter(REAL: "double" | "float") {
    const { kernels } = await gpu.build<"draw">(source, { defines: { REAL, LIMIT } });
    return async (x: number, y: number, pixel: number) => {
      const { kernel } = await gpu.time(() => kernels.draw([width, height], picture, counts, x, y, pixel));
      await picture.draw(byId<HTMLCanvasElement>(REAL));
      return { ms: kernel, counts: await counts.read() };
    };
  }
  const inDoubles = await painter("double");
  const inFloats = await painter("float");

  return async () => {
    const [{ x, y }, pixel] = [centre, pixelSize()];
    const doubles = await inDoubles(x, y, pixel);
    const floats = await inFloats(x, y, pixel);

    const expected = (i: number) =>
      escapeCount(x + ((i % width) - width / 2) * pixel, y - (Math.floor(i / width) - height / 2) * pixel);
    const ok = doubles.counts.every((count, i) => i % 97 !== 0 || count === expected(i));
    const summary = ({ counts, ms }: typeof doubles) => `${new Set(counts).size} (${formatMs(ms)})`;
    return {
      ok,
      message: `Sampled pixels ${ok ? "match" : "differ from"} JavaScript's doubles. Distinct escape counts: doubles ${summary(doubles)}, floats ${summary(floats)}.`,
    };
  };
});

function moveTo(point: typeof centre): void {
  centre = point;
  rerun("edit");
}

byId("home").addEventListener("click", () => moveTo(STAR));
for (const canvas of document.querySelectorAll("canvas")) {
  canvas.addEventListener("click", ({ offsetX, offsetY }) => {
    const scale = (pixelSize() * width) / canvas.clientWidth;
    moveTo({
      x: centre.x + (offsetX - canvas.clientWidth / 2) * scale,
      y: centre.y - (offsetY - canvas.clientHeight / 2) * scale,
    });
  });
}

import { byId, formatMs, showPicture } from "../frame/dom.ts";
import { example } from "../frame/frame.ts";
import source from "./mandelbrot.cl";
import { connectView, noteDrawn, view } from "./view.ts";

const LIMIT = 1500;
const { width, height } = byId<HTMLCanvasElement>("double");

function escapeCount(cx: number, cy: number): number {
  let [x, y, count] = [0, 0, 0];
  for (; count < LIMIT && x * x + y * y < 256; count++) [x, y] = [x * x - y * y + cx, 2 * x * y + cy];
  return count;
}

connectView(() => zoom.request("edit"));

const zoom = example(async (gpu) => {
  if (!gpu.device.fp64 || !gpu.device.images)
    throw new Error("This needs a device with doubles and images. Pick another.");
  const picture = gpu.image(width, height);
  const counts = gpu.buffer(Int32Array, width * height);

  async function painter(REAL: "double" | "float") {
    const { kernels } = await gpu.build<"draw">(source, { defines: { REAL, LIMIT } });
    return async (x: number, y: number, pixel: number) => {
      const { kernel } = await gpu.time(() => kernels.draw([width, height], picture, counts, x, y, pixel));
      return { ms: kernel, pixels: await picture.read(), counts: await counts.read() };
    };
  }
  const inDoubles = await painter("double");
  const inFloats = await painter("float");

  return async () => {
    const shown = view;
    const [{ x, y }, pixel] = [shown, 10 ** -shown.zoom / width];
    const doubles = await inDoubles(x, y, pixel);
    const floats = await inFloats(x, y, pixel);
    showPicture(byId("double"), doubles.pixels);
    showPicture(byId("float"), floats.pixels);
    noteDrawn(shown);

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

import { byId, formatCount, formatMs, showPicture } from "../frame/dom.ts";
import { example } from "../frame/frame.ts";
import { escapeCount, limitFor } from "./escape.ts";
import source from "./mandelbrot.cl";
import { connectView, noteDrawn, view } from "./view.ts";

const { width, height } = byId<HTMLCanvasElement>("double");

connectView(() => zoom.request("edit"));

const zoom = example(
  async (gpu) => {
    if (!gpu.device.fp64 || !gpu.device.images)
      throw new Error("This needs a device with doubles and images. Pick another.");
    const picture = gpu.image(width, height);
    const counts = gpu.buffer(Int32Array, width * height);

    async function painter(REAL: "double" | "float") {
      const { kernels } = await gpu.build<"draw">(source, { defines: { REAL } });
      return async (x: number, y: number, pixel: number, limit: number) => {
        const { kernel } = await gpu.time(() => kernels.draw([width, height], picture, counts, x, y, pixel, limit));
        return { ms: kernel, pixels: await picture.read(), counts: await counts.read() };
      };
    }
    const inDoubles = await painter("double");
    const inFloats = await painter("float");

    return async () => {
      const shown = view;
      const [{ x, y }, pixel] = [shown, 10 ** -shown.zoom / width];
      const limit = limitFor(shown);
      const doubles = await inDoubles(x, y, pixel, limit);
      const floats = await inFloats(x, y, pixel, limit);
      showPicture(byId("double"), doubles.pixels);
      showPicture(byId("float"), floats.pixels);
      noteDrawn(shown);

      const expected = (i: number) =>
        escapeCount(x + ((i % width) - width / 2) * pixel, y - (Math.floor(i / width) - height / 2) * pixel, limit);
      const ok = doubles.counts.every((count, i) => i % 97 !== 0 || count === expected(i));
      const summary = ({ counts, ms }: typeof doubles) => `${new Set(counts).size} (${formatMs(ms)})`;
      const counts = doubles.counts.every((count) => count === limit)
        ? `No point here escapes within ${formatCount(limit)} iterations, so the view is black. Zoom out, or move to an edge.`
        : `Distinct escape counts up to ${formatCount(limit)}: doubles ${summary(doubles)}, floats ${summary(floats)}.`;
      return { ok, message: `Sampled pixels ${ok ? "match" : "differ from"} JavaScript's doubles. ${counts}` };
    };
  },
  undefined,
  { usesDoubles: true },
);

import { byId, formatTimes, numberIn, onFile } from "../frame/dom.ts";
import { example, showStatus } from "../frame/frame.ts";
import { INK, isRight } from "./check.ts";
import source from "./filter.cl";
import { drawLandscape, readPhoto } from "./picture.ts";

const SAMPLES = 4096;
const ROUNDS = 12;
let chosen = drawLandscape();

function show(id: string, picture: ImageData): void {
  const canvas = Object.assign(byId<HTMLCanvasElement>(id), { width: picture.width, height: picture.height });
  canvas.getContext("2d")?.putImageData(picture, 0, 0);
}

const rerun = example(async (gpu) => {
  const { kernels } = await gpu.build<"smooth" | "seed" | "assign" | "recentre" | "paint">(source, {
    defines: { INK },
  });
  const labels = gpu.buffer(Uint8Array, SAMPLES);

  return async () => {
    const picture = chosen;
    const [radius, colours, ink] = [numberIn("radius"), numberIn("colours"), numberIn("ink")];
    const size = [picture.width, picture.height];
    const pixels = picture.width * picture.height;
    const painted = new ImageData(picture.width, picture.height);
    // Smoothing flattens every slope, so the threshold for ink falls with the radius.
    const threshold = ink === 0 ? Infinity : 1200 / (ink + 1) / (radius + 2);

    using front = gpu.buffer(Uint8ClampedArray, pixels * 4);
    using back = gpu.buffer(Uint8ClampedArray, pixels * 4);
    using palette = gpu.buffer(Float32Array, colours * 4);
    const times = await gpu.time(async () => {
      await front.write(picture.data);
      kernels.smooth(size, front, back, radius, [1, 0]);
      kernels.smooth(size, back, front, radius, [0, 1]);
      kernels.seed({ global: colours, local: 1 }, front, pixels, palette);
      for (let round = 0; round < ROUNDS; round++) {
        kernels.assign(SAMPLES, front, pixels, palette, colours, labels);
        kernels.recentre({ global: colours, local: 1 }, front, pixels, palette, labels, SAMPLES);
      }
      kernels.paint(size, front, back, palette, colours, threshold);
      await back.read(painted.data);
    });
    show("before", picture);
    show("after", painted);

    const stages = { picture, smoothed: await front.read(), palette: await palette.read(), painted: painted.data };
    const ok = isRight(stages, radius);
    return { ok, message: `Sampled pixels ${ok ? "match" : "differ from"} JavaScript's. ${formatTimes(times)}` };
  };
});

onFile("photo", async (file) => {
  try {
    chosen = await readPhoto(file);
    rerun("edit");
  } catch (error) {
    showStatus("failed", `✗ ${(error as Error).message}`);
  }
});

/** Puts pixels on a canvas, and turns numbers into pixels. */
import type { TypedArray } from "../calls/arrays.ts";
import type { CLMem } from "../calls/handles.ts";
import { requireLive } from "../calls/marshal.ts";
import { fail, show } from "../session/errors.ts";
import { CL_INVALID_MEM_OBJECT, CL_INVALID_VALUE } from "../wire/generated/constants.ts";
import { DRAWN_KINDS, LONGEST_SIDE, type Picture } from "../wire/pictures.ts";
import type { Scope } from "./scope.ts";
import type { Canvas, DrawOptions } from "./types.ts";

export const DRAW_OPTIONS = ["colormap", "range"];

/** Evenly spaced colours, which are blended between. */
const COLOUR_MAPS: Record<string, string> = {
  viridis: "#440154 #472d7b #3b528b #2c728e #21918c #28ae80 #5ec962 #addc30 #fde725",
  gray: "#000000 #ffffff",
  coolwarm: "#3b4cc0 #8db0fe #dddddd #f4987a #b40426",
};
const SHADES = 256;

function paletteOf(colormap: NonNullable<DrawOptions["colormap"]>): Uint32Array {
  const stops = typeof colormap === "string" ? COLOUR_MAPS[colormap]?.split?.(" ") : colormap;
  if (!Array.isArray(stops) || stops.length < 2 || !stops.every((stop) => /^#[\da-f]{6}$/i.test(stop))) {
    fail(
      CL_INVALID_VALUE,
      `colormap must be ${Object.keys(COLOUR_MAPS).join(", ")} or two or more colours such as "#ff8800", not ${show(colormap)}`,
    );
  }
  const channel = (stop: number, which: number): number =>
    Number.parseInt(stops[stop].slice(1 + 2 * which, 3 + 2 * which), 16);
  const bytes = new Uint8ClampedArray(SHADES * 4).map((_, index) => {
    const place = ((index >> 2) / (SHADES - 1)) * (stops.length - 1);
    const [below, which] = [channel(Math.floor(place), index % 4), index % 4];
    return which === 3 ? 255 : below + (channel(Math.ceil(place), which) - below) * (place % 1);
  });
  return new Uint32Array(bytes.buffer);
}

function finiteRange(values: TypedArray): [number, number] {
  let [low, high] = [Infinity, -Infinity];
  for (let index = 0; index < values.length; index++) {
    const value = Number(values[index]);
    if (!Number.isFinite(value)) continue;
    if (value < low) low = value;
    if (value > high) high = value;
  }
  return [low, high];
}

function shadesOf({ colormap = "viridis", range }: DrawOptions) {
  if (range !== undefined && !(range?.length === 2 && range.every(Number.isFinite))) {
    fail(CL_INVALID_VALUE, `range must be two finite numbers, not ${show(range)}`);
  }
  return { palette: paletteOf(colormap), range };
}

/** A NaN stays transparent. */
export function colourMapped(values: TypedArray, width: number, options: DrawOptions): ImageData {
  const { palette, range } = shadesOf(options);
  const [low, high] = range ?? finiteRange(values);
  const scale = SHADES / (high - low || 1);
  const image = new ImageData(width, values.length / width);
  const pixels = new Uint32Array(image.data.buffer);
  for (let index = 0; index < values.length; index++) {
    const shade = Math.max(0, Math.min(SHADES - 1, Math.floor((Number(values[index]) - low) * scale)));
    pixels[index] = palette[shade] ?? 0;
  }
  return image;
}

/** Whether floats, in which a GPU computes, can tell the shades of a range apart. */
function suitsFloats([low, high]: readonly [number, number]): boolean {
  const largest = Math.max(Math.abs(low), Math.abs(high));
  return largest < 1e38 && Math.abs(high - low) > Math.max(1e-30, largest / 2 ** 12);
}

let lastPicture = 0;

/**
 * Has the built-in GPU colour its memory from `offset` on, so that the pixels never leave it. Without `shading`, a pixel
 * has four channels. It gives nothing if the page must read the values instead.
 */
export function bitmapOf(
  { client, device, queue, order }: Scope,
  memory: CLMem,
  offset: number,
  shape: Pick<Picture, "kind" | "width" | "height">,
  shading?: DrawOptions,
): Promise<ImageBitmap> | undefined {
  const kind = shape.kind.replace("Clamped", "");
  const fits = DRAWN_KINDS.includes(kind) && Math.max(shape.width, shape.height) <= LONGEST_SIDE;
  // A software adapter has nothing to gain, and Chromium can lose it over a canvas.
  if (!device.builtIn || device.type !== "gpu" || device.software || !fits) return undefined;
  const { palette, range } = shading ? shadesOf(shading) : {};
  if (range && !suitsFloats(range)) return undefined;
  const picture: Picture = { ...shape, kind, id: ++lastPicture, palette: palette && [...palette], range };
  const text = JSON.stringify(picture);
  return order.wait(async () => {
    requireLive(client, memory, "the memory to draw", CL_INVALID_MEM_OBJECT);
    const { session } = client;
    const drawn = session.ask(["draw", queue, memory, offset, text, null, null]);
    session.pump();
    await drawn.promise();
    return session.link.takeBitmap?.(picture.id) as Promise<ImageBitmap>;
  });
}

/** Gives the canvas the pixels' size too. */
export function paint(canvas: Canvas, pixels: ImageData | ImageBitmap): void {
  const context =
    (canvas as OffscreenCanvas)?.getContext?.("2d") ??
    fail(CL_INVALID_VALUE, "draw() takes a canvas that has no context other than 2d");
  if (canvas.width !== pixels.width) canvas.width = pixels.width;
  if (canvas.height !== pixels.height) canvas.height = pixels.height;
  if ("data" in pixels) context.putImageData(pixels, 0, 0);
  else putBitmap(context, pixels);
}

/** Like `putImageData`, this replaces the pixels whatever the page has set on the context. */
function putBitmap(context: OffscreenCanvasRenderingContext2D, pixels: ImageBitmap): void {
  context.save();
  context.resetTransform();
  Object.assign(context, {
    globalCompositeOperation: "copy",
    globalAlpha: 1,
    filter: "none",
    shadowColor: "transparent",
  });
  context.drawImage(pixels, 0, 0);
  context.restore();
  pixels.close();
}

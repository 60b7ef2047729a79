/** Puts pixels on a canvas, and turns numbers into pixels. */
import type { TypedArray } from "../calls/arrays.ts";
import { fail, show } from "../session/errors.ts";
import { CL_INVALID_VALUE } from "../wire/generated/constants.ts";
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

/** A NaN stays transparent. */
export function colourMapped(
  values: TypedArray,
  width: number,
  { colormap = "viridis", range }: DrawOptions,
): ImageData {
  if (range !== undefined && !(range?.length === 2 && range.every(Number.isFinite))) {
    fail(CL_INVALID_VALUE, `range must be two finite numbers, not ${show(range)}`);
  }
  const palette = paletteOf(colormap);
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

/** Gives the canvas the pixels' size too. */
export function paint(canvas: Canvas, pixels: ImageData): void {
  const context =
    (canvas as OffscreenCanvas)?.getContext?.("2d") ??
    fail(CL_INVALID_VALUE, "draw() takes a canvas that has no context other than 2d");
  if (canvas.width !== pixels.width) canvas.width = pixels.width;
  if (canvas.height !== pixels.height) canvas.height = pixels.height;
  context.putImageData(pixels, 0, 0);
}

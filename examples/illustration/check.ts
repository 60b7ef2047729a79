/** Redoes the filter in JavaScript for a sample of the pixels. */

export const INK = 32;

export interface Stages {
  picture: ImageData;
  smoothed: Uint8ClampedArray;
  palette: Float32Array;
  painted: Uint8ClampedArray;
}

function convolved({ data, width, height }: ImageData, x: number, y: number, channel: number, radius: number): number {
  const inside = (at: number, size: number) => Math.min(Math.max(at, 0), size - 1);
  let sum = 0;
  for (let dy = -radius; dy <= radius; dy++) {
    for (let dx = -radius; dx <= radius; dx++) {
      const weight = (radius + 1 - Math.abs(dx)) * (radius + 1 - Math.abs(dy));
      sum += weight * Number(data[(inside(y + dy, height) * width + inside(x + dx, width)) * 4 + channel]);
    }
  }
  return sum / (radius + 1) ** 4;
}

/** Each sampled pixel must be smoothed rightly, and then be ink or the nearest colour of the palette. */
export function isRight({ picture, smoothed, palette, painted }: Stages, radius: number): boolean {
  const rgb = (values: ArrayLike<number>, i: number) => [0, 1, 2].map((channel) => Number(values[i * 4 + channel]));
  const distance = (a: number[], b: number[]) => Math.hypot(...a.map((value, i) => value - Number(b[i])));
  const colours = Array.from({ length: palette.length / 4 }, (_, i) => rgb(palette, i));
  const pixels = picture.width * picture.height;

  for (let i = 0; i < pixels; i += Math.ceil(pixels / 499)) {
    const [soft, flat] = [rgb(smoothed, i), rgb(painted, i)];
    const [x, y] = [i % picture.width, Math.floor(i / picture.width)];
    if (soft.some((value, channel) => Math.abs(value - convolved(picture, x, y, channel, radius)) > 1.01)) return false;
    const least = Math.min(...colours.map((colour) => distance(colour, soft)));
    const isNearest = colours.some((colour) => distance(colour, flat) < 1 && distance(colour, soft) < least + 0.01);
    if (!isNearest && flat.some((value) => value !== INK)) return false;
  }
  return true;
}

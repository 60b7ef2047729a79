/** What the built-in GPU needs to turn its memory into a bitmap. */

/** The kinds of element that it can draw, by the names of their arrays. `driver/webgpu/draw.wgsl` has the same order. */
export const DRAWN_KINDS = [
  "Float32Array",
  "Int32Array",
  "Uint32Array",
  "Int16Array",
  "Uint16Array",
  "Int8Array",
  "Uint8Array",
];

/** Every GPU with WebGPU has textures of this width and height. */
export const LONGEST_SIDE = 8192;

export interface Picture {
  /** The number by which the page asks its link for the bitmap. */
  id: number;
  kind: string;
  width: number;
  height: number;
  /** The colours of the shades, as words of RGBA. Without them, a pixel has four channels. */
  palette?: number[];
  /** The values of the first and the last shade. Without them, the least and the greatest finite value are taken. */
  range?: readonly [number, number];
}

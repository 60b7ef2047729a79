/** WEBCL_html_image: the pixels of ImageData, canvases and images, as 8-bit RGBA. */

import type { CLEvent } from "../calls/handles.ts";
import { CL_COMPLETE, CL_EVENT_COMMAND_EXECUTION_STATUS } from "../wire/generated/constants.ts";
import { tagOf } from "./convert.ts";
import type { Owner } from "./devices.ts";
import { isEnabled } from "./devices.ts";
import { calls, fail } from "./runtime.ts";

export type Picture = ImageData | HTMLCanvasElement | HTMLImageElement;

export const PIXEL_BYTES = 4;

export function isCanvas(value: unknown): value is HTMLCanvasElement {
  return tagOf(value) === "HTMLCanvasElement";
}

function isImage(value: unknown): value is HTMLImageElement {
  return tagOf(value) === "HTMLImageElement";
}

export function isPicture(value: unknown): value is Picture {
  return isCanvas(value) || isImage(value) || tagOf(value) === "ImageData";
}

/** Throws unless the extension is enabled and the picture has pixels. Nothing is drawn yet. */
export function checkPicture(context: Owner, picture: Picture): void {
  if (!isEnabled(context.devices, "WEBCL_html_image")) {
    fail("WEBCL_EXTENSION_NOT_ENABLED", `Call enableExtension("WEBCL_html_image") before passing ${tagOf(picture)}.`);
  }
  if (isImage(picture) && !(picture.complete && picture.naturalWidth > 0)) {
    fail("INVALID_HOST_PTR", "The image has not loaded.");
  }
  if (picture.width === 0 || picture.height === 0) {
    const error = isImage(picture) ? "INVALID_IMAGE_SIZE" : "INVALID_HOST_PTR";
    fail(error, `The ${tagOf(picture)} has ${picture.width} by ${picture.height} pixels.`);
  }
}

/** The browser throws its SecurityError for a picture of another origin. */
export function pixelsOf(picture: Picture): Uint8ClampedArray {
  if (!isCanvas(picture) && !isImage(picture)) return picture.data;
  const { width, height } = picture;
  const scratch = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
  if (!scratch) fail("INVALID_IMAGE_SIZE", `The browser cannot draw ${width} by ${height} pixels.`);
  scratch.drawImage(picture, 0, 0, width, height);
  return scratch.getImageData(0, 0, width, height).data;
}

/** A copy of a canvas's pixels for a read to fill, and the way to put it back. */
export interface Painting {
  pixels: Uint8ClampedArray;
  paint(): void;
}

export function startPainting(canvas: HTMLCanvasElement): Painting {
  const surface = canvas.getContext("2d") ?? fail("INVALID_HOST_PTR", "The canvas has a context that is not 2D.");
  const copy = surface.getImageData(0, 0, canvas.width, canvas.height);
  return { pixels: copy.data, paint: () => surface.putImageData(copy, 0, 0) };
}

const awaited = new Map<CLEvent, Painting>();

/** Paints once a non-blocking read has ended. This takes over one reference to the event. */
export function paintAfter(read: CLEvent, painting: Painting): void {
  awaited.set(read, painting);
  calls.clSetEventCallback(read, CL_COMPLETE, () => queueMicrotask(paintArrived));
}

/**
 * Paints the reads that have ended. Every call that can tell a page of a read's end runs this, or the canvas would be
 * stale.
 */
export function paintArrived(): void {
  for (const [read, painting] of [...awaited]) {
    // If the session is lost, the query throws. Deleting the entry first keeps it from throwing again in later calls.
    awaited.delete(read);
    const status = calls.clGetEventInfo(read, CL_EVENT_COMMAND_EXECUTION_STATUS);
    if (status === CL_COMPLETE) painting.paint();
    if (status > CL_COMPLETE) awaited.set(read, painting);
    else calls.clReleaseEvent(read);
  }
}

/** The camera as a source of pictures. */
import { pixelsOf } from "./picture.ts";

export interface Camera {
  /** Waits for a frame that has not been taken yet. Gives nothing once the camera is off. */
  next(): Promise<ImageData | undefined>;
  close(): void;
}

export async function openCamera(): Promise<Camera> {
  if (!navigator.mediaDevices) throw new Error("The browser offers the camera only to https and localhost pages.");
  const stream = await navigator.mediaDevices.getUserMedia({ video: true }).catch((error: Error) => {
    throw new Error(`The camera did not start: ${error.message}`);
  });
  const video = Object.assign(document.createElement("video"), { srcObject: stream, muted: true, playsInline: true });
  await video.play();
  let wake = () => {};
  for (const track of stream.getTracks()) track.addEventListener("ended", () => wake());
  return {
    async next() {
      await new Promise<unknown>((resolve) => {
        wake = () => resolve(null);
        if (stream.active) video.requestVideoFrameCallback(resolve);
        else wake();
      });
      return stream.active ? pixelsOf(video, video.videoWidth, video.videoHeight) : undefined;
    },
    close() {
      for (const track of stream.getTracks()) track.stop();
      wake();
    },
  };
}

import { expect, test } from "vitest";

/** What holds only where the extension supplies WebCL. */
export function extension(inPage) {
  test("WebCL works from the first inline script, in the page and in a frame", async () => {
    const result = await inPage(async () => {
      const frame = Object.assign(document.createElement("iframe"), { src: "index.html" });
      await new Promise((resolve) => document.body.appendChild(frame).addEventListener("load", resolve));
      const inner = frame.contentWindow;
      const foreignArray = new inner.Float32Array([1, 2]);
      const { bufferOf, read } = setUp();
      const found = [worksInFirstScript, inner.worksInFirstScript, read(bufferOf(foreignArray), Float32Array)];
      frame.remove();
      return found;
    });
    expect(result).toEqual([true, true, [1, 2]]);
  });

  test("a frame loop costs one blocking round trip a frame", async () => {
    const result = await inPage(async () => {
      const { queue, bufferOf, build } = setUp();
      const kernel = build().createKernel("scale");
      const data = new Float32Array(1024);
      const buffers = [bufferOf(data), bufferOf(data)];
      // A page that is not isolated sends each question that it blocks on through this event.
      let questions = 0;
      const count = ({ detail }) => {
        const { type, text } = JSON.parse(detail);
        if (type === "frame" && JSON.parse(text).ask) questions++;
      };
      const frames = [];
      document.fonts.addEventListener("pagecl:up", count, true);
      for (let frame = 0; frame < 12; frame++) {
        await new Promise((resolve) => setTimeout(resolve));
        questions = 0;
        const [input, output] = frame % 2 ? buffers : buffers.toReversed();
        const launched = new WebCLEvent();
        queue.enqueueWriteBuffer(input, true, 0, data.byteLength, data.fill(2));
        kernel.setArg(0, input);
        kernel.setArg(1, output);
        kernel.setArg(2, new Float32Array([frame]));
        queue.enqueueNDRangeKernel(kernel, 1, null, [data.length], null, null, launched);
        queue.flush();
        queue.enqueueReadBuffer(output, true, 0, data.byteLength, data, [launched]);
        launched.release();
        frames.push([questions, data.at(-1)]);
      }
      document.fonts.removeEventListener("pagecl:up", count, true);
      return frames.slice(2);
    });
    expect(result).toEqual(Array.from({ length: 10 }, (_, index) => [1, 2 * (index + 2)]));
  });
}

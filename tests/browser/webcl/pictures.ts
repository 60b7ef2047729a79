import { expect, test } from "vitest";

export function pictures(inPage) {
  test("pictures need WEBCL_html_image, and must have pixels", async () => {
    const result = await inPage(() => {
      const { context } = setUp();
      const create = (picture) => thrown(() => context.createImage(webcl.MEM_READ_ONLY, picture));
      const before = create(new ImageData(1, 1));
      webcl.enableExtension("WEBCL_html_image");
      const empty = Object.assign(document.createElement("canvas"), { width: 0 });
      return [before, create(new ImageData(1, 1)), create(new Image()), create(empty)];
    });
    expect(result).toEqual(["WEBCL_EXTENSION_NOT_ENABLED", "ok", "INVALID_HOST_PTR", "INVALID_HOST_PTR"]);
  });

  test("an image goes through a kernel into a canvas, which is painted when the wait returns", async () => {
    const [red, blue, clear] = [
      [255, 0, 0, 255],
      [0, 0, 255, 255],
      [0, 0, 0, 0],
    ];
    const result = await inPage(async (pixels) => {
      webcl.enableExtension("WEBCL_html_image");
      const { context, queue, read, build } = setUp();
      const canvasOf = (width, height) => Object.assign(document.createElement("canvas"), { width, height });
      const original = canvasOf(2, 2);
      original.getContext("2d").putImageData(new ImageData(new Uint8ClampedArray(pixels), 2, 2), 0, 0);
      const picture = Object.assign(new Image(), { src: original.toDataURL() });
      await picture.decode();

      const kernel = build().createKernel("mirror");
      const target = context.createImage(webcl.MEM_WRITE_ONLY, { width: 2, height: 2 });
      kernel.setArg(0, context.createImage(webcl.MEM_READ_ONLY, picture));
      kernel.setArg(1, target);
      kernel.setArg(2, context.createSampler(false, webcl.ADDRESS_CLAMP, webcl.FILTER_NEAREST));
      queue.enqueueNDRangeKernel(kernel, 2, null, [2, 2]);
      const wider = canvasOf(3, 2);
      const done = new WebCLEvent();
      queue.enqueueReadImage(target, false, [0, 0], [2, 2], wider, null, done);
      webcl.waitForEvents([done]);
      const painted = [...wider.getContext("2d").getImageData(0, 0, 3, 2).data];

      const buffer = context.createBuffer(webcl.MEM_READ_WRITE, new ImageData(2, 2));
      queue.enqueueWriteBuffer(buffer, true, 0, original);
      return { painted, written: read(buffer, Uint8Array) };
    }, [red, blue, red, red].flat());
    expect(result).toEqual({
      painted: [blue, red, clear, red, red, clear].flat(),
      written: [red, blue, red, red].flat(),
    });
  });
}

import { expect, test } from "vitest";

export function interfaces(inPage) {
  test("the constants are WebCL's, on the object and on its interface", async () => {
    const result = await inPage(() => {
      const names = Object.keys(WebCL).filter((name) => typeof WebCL[name] === "number");
      return {
        count: names.length,
        same: names.every((name) => webcl[name] === WebCL[name] && WebCL[name] === cl[`CL_${name}`]),
        leftOut: ["ADDRESS_NONE", "MEM_USE_HOST_PTR", "PROGRAM_BINARIES", "MEM_OBJECT_IMAGE3D"].filter(
          (n) => n in webcl,
        ),
      };
    });
    // The core's 236, four of the two precision extensions, and CONTEXT_PLATFORM, MAP_READ and MAP_WRITE.
    expect(result).toEqual({ count: 243, same: true, leftOut: [] });
  });

  test("objects keep their identity, their class and a page's own properties", async () => {
    const wrong = await inPage(() => {
      const { context, device, queue, build } = setUp();
      Object.assign(context, { handle: 1, devices: 2, released: true });
      const program = build();
      const kernel = program.createKernel("scale");
      const buffer = context.createBuffer(webcl.MEM_READ_ONLY, 4096, new Uint8Array(4096));
      const part = buffer.createSubBuffer(webcl.MEM_READ_ONLY, 0, 16);
      const event = new WebCLEvent();
      queue.enqueueMarker(event);
      const checks = {
        root: webcl instanceof WebCL,
        platform: device.getInfo(webcl.DEVICE_PLATFORM) === webcl.getPlatforms()[0],
        device: queue.getInfo(webcl.QUEUE_DEVICE) === device && program.getInfo(webcl.PROGRAM_DEVICES)[0] === device,
        context: kernel.getInfo(webcl.KERNEL_CONTEXT) === context && context.devices === 2,
        program: kernel.getInfo(webcl.KERNEL_PROGRAM) === program,
        parent: part.getInfo(webcl.MEM_ASSOCIATED_MEMOBJECT) === buffer,
        flags: buffer.getInfo(webcl.MEM_FLAGS) === webcl.MEM_READ_ONLY,
        queue: event.getInfo(webcl.EVENT_COMMAND_QUEUE) === queue,
        inherited: part instanceof WebCLMemoryObject && context.createUserEvent() instanceof WebCLEvent,
        tag: String(buffer) === "[object WebCLBuffer]",
        bare: Object.keys(buffer).length === 0,
        version: device.getInfo(webcl.DEVICE_VERSION).startsWith("WebCL 1.0"),
      };
      return Object.keys(checks).filter((name) => !checks[name]);
    });
    expect(wrong).toEqual([]);
  });

  test("arguments are converted as Web IDL says, and sizes do not wrap", async () => {
    const result = await inPage(() => {
      const { context, queue } = setUp();
      const buffer = context.createBuffer("1", "16.9");
      return [
        buffer.getInfo(webcl.MEM_SIZE),
        thrown(() => context.createBuffer(webcl.MEM_READ_WRITE)),
        thrown(() => queue.finish({})),
        thrown(() => queue.enqueueReadBuffer(buffer, true, 0, 4, [0, 0, 0, 0])),
        thrown(() => queue.flush.call(context)),
        thrown(() => new WebCLContext()),
        thrown(() => context.createBuffer(webcl.MEM_READ_WRITE, 2 ** 45 + 16)),
        thrown(() => context.createBuffer(webcl.MEM_READ_WRITE, -1)),
      ];
    });
    expect(result).toEqual([16, ...Array(5).fill("TypeError"), "INVALID_BUFFER_SIZE", "INVALID_BUFFER_SIZE"]);
  });

  test("each misuse throws the exception that the specification names", async () => {
    const wrong = await inPage(() => {
      const { context, device, queue, bufferOf } = setUp();
      const flags = webcl.MEM_READ_WRITE;
      const data = new Float32Array(4);
      const buffer = bufferOf(data);
      const image = context.createImage(flags, { width: 4, height: 4 });
      const floats = context.createImage(flags, { width: 4, height: 4, channelType: webcl.FLOAT });
      const rect = (...values) => queue.enqueueReadBufferRect(buffer, true, ...values, data);
      const cases = [
        ["INVALID_DEVICE_TYPE", () => webcl.createContext(webcl.DEVICE_TYPE_ALL)],
        ["INVALID_DEVICE_TYPE", () => webcl.getPlatforms()[0].getDevices(9999)],
        ["INVALID_DEVICE", () => webcl.createContext([device, null])],
        ["DEVICE_NOT_FOUND", () => webcl.createContext(webcl.DEVICE_TYPE_ACCELERATOR)],
        ["INVALID_VALUE", () => webcl.createContext([])],
        ["INVALID_VALUE", () => context.getInfo(cl.CL_CONTEXT_PROPERTIES)],
        ["INVALID_VALUE", () => context.createBuffer(flags | cl.CL_MEM_COPY_HOST_PTR, 16, data)],
        ["INVALID_HOST_PTR", () => context.createBuffer(flags, 32, data)],
        ["INVALID_HOST_PTR", () => context.createImage(flags, { width: 4, height: 4 }, data)],
        ["INVALID_IMAGE_SIZE", () => context.createImage(flags, { width: 4 })],
        ["INVALID_IMAGE_SIZE", () => context.createImage(flags, { width: 2, height: 2, rowPitch: 4 }, data)],
        ["INVALID_IMAGE_FORMAT_DESCRIPTOR", () => context.createImage(flags, { width: 4, height: 4, channelOrder: 1 })],
        ["INVALID_VALUE", () => context.createSampler(true, cl.CL_ADDRESS_NONE, webcl.FILTER_NEAREST)],
        ["INVALID_VALUE", () => context.createSampler(false, webcl.ADDRESS_REPEAT, webcl.FILTER_NEAREST)],
        ["INVALID_VALUE", () => buffer.createSubBuffer(flags, 0, 32)],
        ["MISALIGNED_SUB_BUFFER_OFFSET", () => buffer.createSubBuffer(flags, 1, 4)],
        ["INVALID_VALUE", () => queue.enqueueReadBuffer(buffer, true, 0, 3, data)],
        ["INVALID_VALUE", () => queue.enqueueReadBuffer(buffer, false, 4, 16, data)],
        ["INVALID_VALUE", () => rect([0, 0], [0, 0, 0], [4, 1, 1], 0, 0, 0, 0)],
        ["INVALID_VALUE", () => rect([0, 0, 0], [0, 0, 0], [4, 2, 1], 0, 0, 16, 0)],
        ["INVALID_MEM_OBJECT", () => queue.enqueueReadBuffer(image, true, 0, 16, data)],
        ["INVALID_CONTEXT", () => setUp().queue.enqueueReadBuffer(buffer, true, 0, 16, data)],
        ["MEM_COPY_OVERLAP", () => queue.enqueueCopyBuffer(buffer, buffer, 0, 4, 8)],
        ["MEM_COPY_OVERLAP", () => queue.enqueueCopyImage(image, image, [0, 0], [1, 1], [2, 2])],
        ["IMAGE_FORMAT_MISMATCH", () => queue.enqueueCopyImage(image, floats, [0, 0], [0, 0], [2, 2])],
      ];
      return cases.filter(([name, action]) => thrown(action) !== name).map(([, f]) => `${f}: ${thrown(f)}`);
    });
    expect(wrong).toEqual([]);
  });

  test("a released object refuses use, and releaseAll reaches only its own context's objects", async () => {
    const result = await inPage(() => {
      const [first, second] = [setUp(), setUp()];
      const [doomed, spared] = [first, second].map(({ bufferOf }) => bufferOf(new Uint8Array([7])));
      first.context.releaseAll();
      second.context.release();
      const found = [
        thrown(() => doomed.getInfo(webcl.MEM_SIZE)),
        thrown(() => doomed.release()),
        thrown(() => first.queue.finish()),
        thrown(() => first.queue.enqueueCopyBuffer(doomed, doomed, 0, 0, 1)),
        thrown(() => second.context.createUserEvent()),
        second.read(spared, Uint8Array),
        spared.getInfo(webcl.MEM_CONTEXT) === second.context,
      ];
      webcl.releaseAll();
      return [...found, thrown(() => spared.getInfo(webcl.MEM_SIZE))];
    });
    const gone = "INVALID_MEM_OBJECT";
    expect(result).toEqual([gone, "ok", "INVALID_COMMAND_QUEUE", gone, "INVALID_CONTEXT", [7], true, gone]);
  });

  test("the sloppy forms of old pages are taken", async () => {
    const result = await inPage(() => {
      const [platform] = WebCL.getPlatforms();
      const context = WebCL.createContext({ platform, deviceType: WebCL.DEVICE_TYPE_DEFAULT });
      const [device] = context.getInfo(WebCL.CONTEXT_DEVICES);
      const queue = context.createCommandQueue(device, null);
      const program = context.createProgram(load("kernels.cl"));
      program.build(device, null, null);
      const kernel = program.createKernel("scale");
      const data = new Float32Array([1, 2]);
      const buffer = context.createBuffer(WebCL.MEM_READ_WRITE, 8, null);
      queue.enqueueWriteBuffer(buffer, WebCL.FALSE, 0, 8, data, []);
      [buffer, buffer, new Float32Array([3])].forEach((value, index) => void kernel.setArg(index, value));
      queue.enqueueNDRangeKernel(kernel, 1, [], new Int32Array([2]), [], []);
      queue.enqueueReadBuffer(buffer, WebCL.TRUE, 0, 8, data, []);
      return [...data];
    });
    expect(result).toEqual([3, 6]);
  });
}

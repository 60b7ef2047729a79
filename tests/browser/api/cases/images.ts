import { equal, ok, randomBytes, sameBytes, throws } from "../check.ts";

const bytesFormat = (cl) => ({ channelOrder: cl.CL_RGBA, channelType: cl.CL_UNSIGNED_INT8 });

/** Each type of image, 4 pixels wide, with the region that covers it. */
async function everyType({ api, cl, context, buffer }, flags, dataFor) {
  const types = [
    [{ type: cl.CL_MEM_OBJECT_IMAGE1D }, [4, 1, 1]],
    [{ type: cl.CL_MEM_OBJECT_IMAGE1D_BUFFER }, [4, 1, 1]],
    [{ type: cl.CL_MEM_OBJECT_IMAGE1D_ARRAY, arraySize: 3 }, [4, 3, 1]],
    [{ type: cl.CL_MEM_OBJECT_IMAGE2D, height: 3 }, [4, 3, 1]],
    [{ type: cl.CL_MEM_OBJECT_IMAGE2D_ARRAY, height: 3, arraySize: 2 }, [4, 3, 2]],
    [{ type: cl.CL_MEM_OBJECT_IMAGE3D, height: 3, depth: 2 }, [4, 3, 2]],
  ];
  const images = [];
  for (const [description, region] of types) {
    const size = 4 * region[0] * region[1] * region[2];
    const data = dataFor(size);
    const image =
      description.type === cl.CL_MEM_OBJECT_IMAGE1D_BUFFER
        ? await api.clCreateImage(context, 0, bytesFormat(cl), {
            ...description,
            width: 4,
            buffer: await buffer(data ?? size),
          })
        : await api.clCreateImageWithProperties(
            context,
            null,
            flags,
            bytesFormat(cl),
            { ...description, width: 4 },
            data,
          );
    images.push({ image, region, size });
  }
  return images;
}

export default {
  async "an image of every type starts as zeros, and is written, filled, copied, mapped and read"(rig) {
    const { api, cl, queue } = rig;
    for (const { image, region, size } of await everyType(rig, 0, () => null)) {
      const pixels = new Uint8Array(size).fill(1);
      const read = () => rig.succeeds(api.clEnqueueReadImage(queue, image, true, [0], region, 0, 0, pixels));
      await read();
      sameBytes(pixels, new Uint8Array(size));
      const model = randomBytes(size);
      await rig.succeeds(api.clEnqueueWriteImage(queue, image, true, [0], region, 0, 0, model));
      await rig.succeeds(api.clEnqueueFillImage(queue, image, [1, 2, 3, 4], [0], [1]));
      await rig.succeeds(api.clEnqueueCopyImage(queue, image, image, [0], [2], [1]));
      const { data } = await api.clEnqueueMapImage(queue, image, true, cl.CL_MAP_READ | cl.CL_MAP_WRITE, [2], [2]);
      equal(new Uint8Array(data, 0, 4), [1, 2, 3, 4]);
      new Uint8Array(data).fill(8, 4);
      await rig.succeeds(api.clEnqueueUnmapMemObject(queue, image, data));
      model.set([1, 2, 3, 4]);
      model.set([1, 2, 3, 4, 8, 8, 8, 8], 8);
      await read();
      sameBytes(pixels, model);
    }
  },

  async "a buffer and an image are mapped into the page's own array, and written back from it"(rig) {
    const { api, cl, context, queue } = rig;
    const both = cl.CL_MAP_READ | cl.CL_MAP_WRITE;
    const [buffer, own] = [await rig.buffer(Uint8Array.of(1, 2, 3, 4)), new Uint8Array(12).fill(9)];
    const range = await api.mapBufferInto(queue, buffer, true, both, 1, 2, own);
    own[1] += own[0];
    await rig.succeeds(api.clEnqueueUnmapMemObject(queue, buffer, range));
    equal(await rig.bytes(buffer, 4), [1, 2, 5, 4]);
    const image = await api.clCreateImage2D(context, 0, bytesFormat(cl), 1, 2);
    const rows = await api.mapImageInto(queue, image, true, both, [0], [1, 2], 8, 0, own);
    equal(own, [0, 0, 0, 0, 9, 9, 9, 9, 0, 0, 0, 0]);
    own[8] = 7;
    await rig.succeeds(api.clEnqueueUnmapMemObject(queue, image, rows));
    await rig.succeeds(api.clEnqueueReadImage(queue, image, true, [0], [1, 2], 0, 0, own));
    equal(own.subarray(0, 8), [0, 0, 0, 0, 7, 0, 0, 0]);
  },

  async "a kernel reads an image of every type"(rig) {
    const images = await everyType(rig, rig.cl.CL_MEM_COPY_HOST_PTR, (size) => new Uint8Array(size).map((_, at) => at));
    const [out, kernel] = [await rig.buffer(24), await rig.kernel("peek", "images")];
    await rig.launch(kernel, [out, ...images.map(({ image }) => image)], [1]);
    equal(await rig.ints(out, 6), [4, 4, 20, 20, 68, 68]);
    await rig.returns(
      "CL_INVALID_MEM_OBJECT",
      /argument 1 \(image1d_t a\) was given an image3d_t/,
      rig.api.clSetKernelArg(kernel, 1, images[5].image),
    );
    await rig.returns("CL_INVALID_ARG_VALUE", /takes an image, not a buffer/, rig.api.clSetKernelArg(kernel, 1, out));
  },

  async "an image larger than a chunk goes from padded rows to a buffer and back"(rig) {
    const { api, cl, context, queue } = rig;
    const [width, height, pitch] = [301, 500, 1300];
    const padded = randomBytes(pitch * height);
    const packed = new Uint8Array(4 * width * height).map(
      (_, at) => padded[Math.floor(at / (4 * width)) * pitch + (at % (4 * width))],
    );
    const image = await api.clCreateImage2D(
      context,
      cl.CL_MEM_COPY_HOST_PTR,
      bytesFormat(cl),
      width,
      height,
      pitch,
      padded,
    );
    const volume = await api.clCreateImage3D(context, 0, bytesFormat(cl), width, height / 2, 2);
    const [buffer, back] = [await rig.buffer(packed.length), new Uint8Array(packed.length)];
    await rig.succeeds(api.clEnqueueCopyImageToBuffer(queue, image, buffer, [0], [width, height], 0));
    await rig.succeeds(api.clEnqueueCopyBufferToImage(queue, buffer, volume, 0, [0], [width, height / 2, 2]));
    await rig.succeeds(api.clEnqueueReadImage(queue, volume, true, [0], [width, height / 2, 2], 0, 0, back));
    sameBytes(back, packed);
  },

  async "every format that the device lists can be written and read"(rig) {
    const { api, cl, context, queue } = rig;
    const formats = await api.clGetSupportedImageFormats(context, cl.CL_MEM_READ_WRITE, cl.CL_MEM_OBJECT_IMAGE2D);
    ok(formats.length >= 10, "OpenCL's minimum of formats is there");
    for (const format of formats) {
      const image = await api.clCreateImage2D(context, 0, format, 3, 2);
      const pixels = randomBytes(6 * (await api.clGetImageInfo(image, cl.CL_IMAGE_ELEMENT_SIZE)));
      const back = new Uint8Array(pixels.length);
      await rig.succeeds(api.clEnqueueWriteImage(queue, image, false, [0], [3, 2], 0, 0, pixels));
      await rig.succeeds(api.clEnqueueReadImage(queue, image, true, [0], [3, 2], 0, 0, back));
      sameBytes(back, pixels);
    }
  },

  async "a bad format, size or region is a named error"(rig) {
    const { api, cl, context } = rig;
    const create = (format, width) => api.clCreateImage2D(context, 0, format, width, 2);
    await throws("CL_INVALID_IMAGE_FORMAT_DESCRIPTOR", /not an image format/, () =>
      create({ channelOrder: 1, channelType: 2 }, 2),
    );
    await throws("CL_INVALID_IMAGE_SIZE", /takes from 1 to \d+/, () => create(bytesFormat(cl), 2 ** 40));
    const image = await create(bytesFormat(cl), 2);
    await rig.returns(
      "CL_INVALID_VALUE",
      /dimension 1 of the image, which has 2/,
      api.clEnqueueFillImage(rig.queue, image, [0, 0, 0, 0], [0, 1], [2, 2]),
    );
    await throws("CL_INVALID_MEM_OBJECT", /is an image, not a buffer/, () => rig.bytes(image, 4));
  },
};

import fc from "fast-check";
import { equal, ok, randomBytes, sameBytes, sequence, throws } from "../check.ts";

const KINDS = "Int8 Uint8 Uint8Clamped Int16 Uint16 Int32 Uint32 Float16 Float32 Float64 BigInt64 BigUint64".split(" ");

/** Calls `visit` with the two byte offsets of each byte of a rectangle. */
function eachByte(region, from, to, visit) {
  const place = ({ origin, row, slice }, x, y, z) => origin[0] + x + (origin[1] + y) * row + (origin[2] + z) * slice;
  for (let z = 0; z < region[2]; z++) {
    for (let y = 0; y < region[1]; y++)
      for (let x = 0; x < region[0]; x++) visit(place(from, x, y, z), place(to, x, y, z));
  }
}

const padding = fc.record({ origin: fc.tuple(fc.nat(9), fc.nat(3), fc.nat(2)), row: fc.nat(9), rows: fc.nat(3) });

function layoutOf(region, { origin, row, rows }) {
  const rowPitch = origin[0] + region[0] + row;
  const slice = rowPitch * (origin[1] + region[1] + rows);
  return { origin, row: rowPitch, slice, size: slice * (origin[2] + region[2]) };
}

export default {
  async "every kind of typed array is written from plain values and read back"(rig) {
    const { api, cl, queue } = rig;
    const buffer = await rig.buffer(64);
    for (const kind of KINDS) {
      const size = cl[`CL_SIZE_${kind.toUpperCase()}`];
      equal(size, globalThis[`${kind}Array`].BYTES_PER_ELEMENT);
      await rig.succeeds(api[`clEnqueueWrite${kind}Array`](queue, buffer, 2 * size, 3, [1, 2, 100, 4]));
      const values = await api[`clEnqueueRead${kind}Array`](queue, buffer, 3 * size, 2);
      ok(values instanceof globalThis[`${kind}Array`], `it is a ${kind}Array`);
      equal([...values].map(Number), [2, 100]);
    }
  },

  async "a new buffer reads as zeros, even where a released one was"(rig) {
    for (const size of [1, 100, 4096, 300001]) {
      await rig.api.clReleaseMemObject(await rig.buffer(new Uint8Array(size).fill(0xab)));
      await rig.api.clFinish(rig.queue);
      sameBytes(await rig.bytes(await rig.buffer(size), size), new Uint8Array(size));
    }
  },

  async "sizes around the chunk limits come back bit for bit, NaN payloads and -0 too"(rig) {
    const { api, queue } = rig;
    for (const size of [65535, 65536, 2 ** 19, 2 ** 19 + 1, 2 ** 20 - 1, 2 ** 20 + 1, 2 ** 21, 2 ** 22 + 1]) {
      const bytes = randomBytes(size, size);
      new Uint32Array(bytes.buffer, 0, 4).set([0x7fc12345, 0xff812345, 0x80000000, 0x00000001]);
      const buffer = await rig.buffer(size);
      await rig.succeeds(api.clEnqueueWriteBuffer(queue, buffer, true, 0, size, bytes));
      sameBytes(await rig.bytes(buffer, size), bytes);
      await rig.succeeds(api.clEnqueueWriteFloat32Array(queue, buffer, 0, 4, new Float32Array(bytes.buffer, 0, 4)));
      sameBytes(await api.clEnqueueReadFloat32Array(queue, buffer, 0, 4), bytes.subarray(0, 16));
    }
  },

  async "large transfers that are under way end whole when another call overtakes or joins them"(rig) {
    const { api, cl, queue } = rig;
    const bytes = randomBytes(13 * 2 ** 20 + 4, 1);
    const [buffer, into] = [await rig.buffer(bytes.length), new Uint8Array(bytes.length)];
    const written = cl.async.clEnqueueWriteBuffer(queue, buffer, true, 0, bytes.length, bytes);
    const read = cl.async.clEnqueueReadBuffer(queue, buffer, true, 0, bytes.length, into);
    await written;
    sameBytes(await rig.bytes(buffer, 16), bytes.subarray(0, 16));
    await rig.succeeds(read);
    sameBytes(into, bytes);
    await rig.succeeds(api.clEnqueueReadBuffer(queue, buffer, false, 0, bytes.length, into.fill(0)));
    await rig.succeeds(api.clFinish(queue));
    sameBytes(into, bytes);

    const accepted = cl.async.clEnqueueReadBuffer(queue, buffer, false, 0, bytes.length, into.fill(0));
    const finished = cl.async.clFinish(queue);
    await rig.bytes(buffer, 4);
    await rig.succeeds(finished);
    sameBytes(into, bytes);
    await rig.succeeds(accepted);
  },

  async "a write takes the bytes as they are at the call"(rig) {
    const buffer = await rig.buffer(400000);
    for (const size of [8, 400000, 8, 400000]) {
      const bytes = new Uint8Array(size).fill(7);
      const written = rig.api.clEnqueueWriteBuffer(rig.queue, buffer, false, 0, size, bytes);
      bytes.fill(9);
      await rig.succeeds(written);
      sameBytes(await rig.bytes(buffer, size), new Uint8Array(size).fill(7));
    }
  },

  async "writes, fills and copies of any range act as on a plain array, or fail at once and change nothing"(rig) {
    const { api, cl, queue } = rig;
    const SIZE = 96;
    const takesEmpty = (await rig.version()) >= 2.1;
    const step = fc.record({
      kind: fc.constantFrom("write", "fill", "copy"),
      at: fc.nat(100),
      from: fc.nat(100),
      size: fc.nat(50),
    });
    const property = fc.asyncProperty(fc.array(step, { minLength: 6, maxLength: 12 }), async (steps) => {
      const model = randomBytes(SIZE);
      const buffer = await rig.buffer(model);
      for (const { kind, at, from, size } of steps) {
        const data = randomBytes(size, at);
        let expected =
          (size > 0 || takesEmpty) && Math.max(at, kind === "copy" ? from : 0) + size <= SIZE
            ? cl.CL_SUCCESS
            : cl.CL_INVALID_VALUE;
        if (!expected && kind === "copy" && Math.abs(at - from) < size) expected = cl.CL_MEM_COPY_OVERLAP;
        const [call, act] = {
          write: [() => api.clEnqueueWriteUint8Array(queue, buffer, at, size, data), () => model.set(data, at)],
          fill: [
            () => api.clEnqueueFillBuffer(queue, buffer, Uint8Array.of(from), at, size),
            () => model.fill(from, at, at + size),
          ],
          copy: [
            () => api.clEnqueueCopyBuffer(queue, buffer, buffer, from, at, size),
            () => model.copyWithin(at, from, from + size),
          ],
        }[kind];
        equal(await call(), expected);
        if (!expected) act();
      }
      sameBytes(await rig.bytes(buffer, SIZE), model);
    });
    await fc.assert(property, { seed: 11, numRuns: 12, endOnFailure: true });
  },

  async "rectangles of any pitch are written, copied and read as in a plain model, across chunks too"(rig) {
    const { api, queue } = rig;
    const check = async (region, ...paddings) => {
      const [host, first, second, back] = paddings.map((it) => layoutOf(region, it));
      const data = randomBytes(host.size, 5);
      const [a, b] = [await rig.buffer(first.size), await rig.buffer(second.size)];
      const [modelB, modelBack, read] = [second, back, back].map(({ size }) => new Uint8Array(size));
      eachByte(region, host, second, (from, to) => modelB.set([data[from]], to));
      eachByte(region, host, back, (from, to) => modelBack.set([data[from]], to));
      const sides = (x, y) => [x.origin, y.origin, region, x.row, x.slice, y.row, y.slice];
      await rig.succeeds(api.clEnqueueWriteBufferRect(queue, a, true, ...sides(first, host), data));
      await rig.succeeds(api.clEnqueueCopyBufferRect(queue, a, b, ...sides(first, second)));
      await rig.succeeds(api.clEnqueueReadBufferRect(queue, b, true, ...sides(second, back), read));
      sameBytes(await rig.bytes(b, second.size), modelB);
      sameBytes(read, modelBack);
    };
    const small = fc.tuple(
      fc.integer({ min: 1, max: 40 }),
      fc.integer({ min: 1, max: 6 }),
      fc.integer({ min: 1, max: 4 }),
    );
    const large = fc.tuple(fc.integer({ min: 900, max: 1100 }), fc.integer({ min: 200, max: 260 }), fc.constant(3));
    await fc.assert(fc.asyncProperty(small, padding, padding, padding, padding, check), {
      seed: 12,
      numRuns: 10,
      endOnFailure: true,
    });
    await fc.assert(fc.asyncProperty(large, padding, padding, padding, padding, check), {
      seed: 13,
      numRuns: 1,
      endOnFailure: true,
    });
  },

  async "a rectangle that does not fit, or whose arithmetic would wrap, is refused with the numbers"(rig) {
    const buffer = await rig.buffer(64);
    const write = (origin, region, row, slice) =>
      rig.api.clEnqueueWriteBufferRect(
        rig.queue,
        buffer,
        true,
        origin,
        [0],
        region,
        row,
        slice,
        0,
        0,
        new Uint8Array(64),
      );
    await rig.returns("CL_INVALID_VALUE", /ends at byte 68 of a buffer of 64/, write([0, 1], [4, 4], 16, 0));
    await rig.returns("CL_INVALID_VALUE", /row pitch 2 is less than the region's width 4/, write([0], [4, 2], 2, 0));
    await rig.returns("CL_INVALID_VALUE", /ends at byte/, write([0, 2 ** 32], [4, 1], 2 ** 32, 0));
    await rig.returns("CL_INVALID_VALUE", /needs 65 bytes of data, which has 64/, write([0], [65], 0, 0));
  },

  async "a sub-buffer at offset 1 is an error that gives the alignment, and an aligned one is a view"(rig) {
    const { api, cl } = rig;
    const alignment = (await api.clGetDeviceInfo(rig.device, cl.CL_DEVICE_MEM_BASE_ADDR_ALIGN)) / 8;
    const parent = await rig.buffer(2 * alignment);
    const part = (origin, size, of = parent) =>
      api.clCreateSubBuffer(of, 0, cl.CL_BUFFER_CREATE_TYPE_REGION, { origin, size });
    await throws("CL_MISALIGNED_SUB_BUFFER_OFFSET", new RegExp(`multiple of ${alignment} bytes`), () => part(1, 4));
    await throws("CL_INVALID_VALUE", /do not fit/, () => part(alignment, alignment + 1));
    const view = await part(alignment, 8);
    await throws("CL_INVALID_MEM_OBJECT", /itself a sub-buffer/, () => part(0, 4, view));
    await rig.launch(await rig.kernel("increment"), [view], [2]);
    equal(await api.clEnqueueReadInt32Array(rig.queue, parent, alignment - 4, 4), [0, 1, 1, 0]);
    await api.clReleaseMemObject(parent);
    equal(await rig.ints(view, 2), [1, 1]);
  },

  async "a mapping is a copy that unmapping writes back only if it was for writing"(rig) {
    const { api, cl, queue } = rig;
    const buffer = await rig.buffer(Int32Array.from(sequence(4)));
    for (const [flags, expected] of [
      [cl.CL_MAP_READ, [0, 1, 2, 3]],
      [cl.CL_MAP_WRITE, [0, 9, 2, 3]],
    ]) {
      const mapped = await api.clEnqueueMapBuffer(queue, buffer, true, flags, 4, 8);
      equal([new Int32Array(mapped), await api.clGetMemObjectInfo(buffer, cl.CL_MEM_MAP_COUNT)], [[1, 2], 1]);
      new Int32Array(mapped)[0] = 9;
      await rig.succeeds(api.clEnqueueUnmapMemObject(queue, buffer, mapped));
      await rig.returns("CL_INVALID_VALUE", /not a live mapping/, api.clEnqueueUnmapMemObject(queue, buffer, mapped));
      equal(await rig.ints(buffer, 4), expected);
    }
    await throws("CL_INVALID_VALUE", /do not fit/, () =>
      api.clEnqueueMapBuffer(queue, buffer, true, cl.CL_MAP_READ, 0, 2 ** 40),
    );
  },

  async "host access flags bar reads and writes, but not the first contents"(rig) {
    const { api, cl, queue } = rig;
    const closed = await api.clCreateBuffer(
      rig.context,
      cl.CL_MEM_HOST_NO_ACCESS | cl.CL_MEM_COPY_HOST_PTR,
      4,
      Int32Array.of(5),
    );
    await throws("CL_INVALID_OPERATION", /bars reading/, () => rig.ints(closed, 1));
    await rig.returns("CL_INVALID_OPERATION", /bars writing/, api.clEnqueueWriteInt32Array(queue, closed, 0, 1, [1]));
    const open = await rig.buffer(4);
    await rig.succeeds(api.clEnqueueCopyBuffer(queue, closed, open, 0, 0, 4));
    equal(await rig.ints(open, 1), [5]);
  },
};

import { expect, test } from "vitest";

export function events(inPage) {
  test("an event is populated once, and not by a call that fails", async () => {
    const result = await inPage(() => {
      const { queue, bufferOf } = setUp();
      const data = new Uint8Array(4);
      const buffer = bufferOf(data);
      const event = new WebCLEvent();
      const write = (offset) => queue.enqueueWriteBuffer(buffer, false, offset, 4, data, null, event);
      return [
        thrown(() => write(1)),
        thrown(() => event.getInfo(webcl.EVENT_COMMAND_TYPE)),
        thrown(() => webcl.waitForEvents([event])),
        thrown(() => write(0)),
        thrown(() => write(0)),
        event.getInfo(webcl.EVENT_COMMAND_TYPE) === webcl.COMMAND_WRITE_BUFFER,
        thrown(() => event.getProfilingInfo(webcl.PROFILING_COMMAND_END)),
      ];
    });
    expect(result).toEqual([
      ...["INVALID_VALUE", "INVALID_EVENT", "INVALID_EVENT_WAIT_LIST", "ok", "INVALID_EVENT"],
      ...[true, "PROFILING_INFO_NOT_AVAILABLE"],
    ]);
  });

  test("a blocking call refuses a user event instead of hanging", async () => {
    const result = await inPage(() => {
      const { context, queue, bufferOf } = setUp();
      const data = new Uint8Array(4);
      const gate = context.createUserEvent();
      const read = () => queue.enqueueReadBuffer(bufferOf(data), true, 0, 4, data, [gate]);
      const unset = [thrown(read), thrown(() => webcl.waitForEvents([gate]))];
      gate.setStatus(-1);
      return [...unset, thrown(read), thrown(() => gate.setStatus(webcl.COMPLETE))];
    });
    const refused = "INVALID_EVENT_WAIT_LIST";
    expect(result).toEqual([refused, refused, "EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST", "INVALID_OPERATION"]);
  });

  test("callbacks run after the script, with the data in place, and never for a released object", async () => {
    const result = await inPage(async () => {
      const { context, queue, bufferOf } = setUp();
      const buffer = bufferOf(new Uint8Array([42]));
      const data = new Uint8Array(1);
      const gate = context.createUserEvent();
      const [read, dropped] = [new WebCLEvent(), new WebCLEvent()];
      const log = [];
      queue.enqueueReadBuffer(buffer, false, 0, 1, data, [gate], read);
      queue.enqueueMarker(dropped);
      dropped.setCallback(webcl.COMPLETE, () => log.push("released"));
      dropped.release();
      const record = (name, start) =>
        new Promise((resolve) => start((event) => resolve(log.push(`${name} ${data[0]} ${event === read}`))));
      const all = Promise.all([
        record("event", (callback) => read.setCallback(webcl.COMPLETE, callback)),
        record("wait", (callback) => webcl.waitForEvents([read], callback)),
        record("finish", (callback) => queue.finish(callback)),
      ]);
      gate.setStatus(webcl.COMPLETE);
      queue.finish();
      const duringScript = log.length;
      await all;
      await new Promise((resolve) => queue.finish(resolve));
      return [duringScript, log.sort()];
    });
    expect(result).toEqual([0, ["event 42 true", "finish 42 false", "wait 42 false"]]);
  });

  test("a callback may not block", async () => {
    const result = await inPage(async () => {
      const { queue } = setUp();
      const inside = await new Promise((resolve) =>
        queue.finish(() => resolve([thrown(() => queue.finish()), thrown(() => queue.flush())])),
      );
      return [...inside, thrown(() => queue.finish())];
    });
    expect(result).toEqual(["INVALID_OPERATION", "ok", "ok"]);
  });
}

import { expect, test } from "vitest";
import { allEnded, until } from "../../tools/processes.ts";
import { User } from "./host.ts";
import { openNative } from "./native.ts";
import { LANES, PART, QUEUE, Session } from "./session.ts";
import { AT } from "./shared-file.ts";

const user = new User();

const lost = (cause: string) => ({ name: "PAGECL_SESSION_LOST", message: expect.stringContaining(cause) });

async function runKernel(name: string, options = {}): Promise<void> {
  const session = await Session.open(user, options);
  await session.run(await session.kernel("kernels.cl", name, await session.buffer(8)));
}

async function startEndless(options = {}): Promise<Session> {
  const session = await Session.open(user, options);
  const kernel = await session.kernel("kernels.cl", "endless", await session.buffer(8));
  await session.call(["clEnqueueNDRangeKernel", QUEUE, kernel, 1, null, [1], [1], null, null]);
  await session.call(["clFlush", QUEUE]);
  return session;
}

async function expectWorking(session: Session): Promise<void> {
  const buffer = await session.buffer(12);
  await session.run(await session.kernel("kernels.cl", "count", buffer), 3);
  expect(await session.read(buffer, 12)).toEqual(Buffer.from(Int32Array.of(1, 2, 3).buffer));
}

test("closing the port mid-kernel ends both processes", async () => {
  const { host } = await startEndless();
  const worker = host.workerPid;
  host.process.stdin.end();
  expect(await host.exit).toEqual([0, null]);
  await allEnded([worker]);
});

test("a port that closes is noticed while the host is holding the page back", async () => {
  const session = await startEndless();
  const { host } = session;
  const buffer = await session.buffer(PART);
  for (let part = 0; part < 64; part++) await session.postWrite(buffer, 0, Buffer.alloc(PART));
  await until("the host stopped reading", () => session.collect().size >= 31);
  expect(host.process.stdin.writableLength).toBeGreaterThan(0);
  const worker = host.workerPid;
  host.process.stdin.destroy();
  await allEnded([host.pid, worker]);
});

test.each(["supervisor", "worker"])(
  "killing the %s leaves nothing, not even a process that a kernel forked",
  async (victim) => {
    const { session, system } = await openNative(user);
    const pids = { supervisor: session.host.pid, worker: session.host.workerPid, forked: await system("fork") };
    expect(pids.forked).toBeGreaterThan(1);
    process.kill(pids[victim], "SIGKILL");
    await allEnded(Object.values(pids));
  },
);

test.each(LANES)("a worker's death fails the pending wait on the %s lane", async (lane) => {
  const session = await startEndless({ lane });
  const pending = await session.post(["clFinish", QUEUE]);
  process.kill(session.host.workerPid, "SIGKILL");
  await expect(session.reply(pending)).rejects.toMatchObject(lost("SIGKILL"));
  expect(session.file?.word(AT.ended)).toBe(lane === "shared" ? 1 : undefined);
});

test("a crash and a driver's exit cost only their own sessions", async () => {
  const bystander = await Session.open(user);
  await expect(runKernel("farWrite")).rejects.toMatchObject(lost("SIGSEGV"));
  const { system } = await openNative(user);
  await expect(system("exit_group", 2)).rejects.toMatchObject(lost("exited with status 2"));
  await expectWorking(bystander);
});

test("the time limit ends an endless kernel with an error, while another session works on", async () => {
  const bystander = await Session.open(user);
  await expectWorking(bystander);
  user.configure({ limits: { waitSeconds: 1 } });
  await expect(runKernel("endless")).rejects.toMatchObject(lost("did not finish within 1 s"));
  await expectWorking(bystander);
  user.configure({});
  await expectWorking(await Session.open(user));
});

test("the time limit ends a driver call that never returns", async () => {
  user.configure({ limits: { waitSeconds: 2 } });
  // This device runs a kernel on the thread that launches it.
  await expect(runKernel("endless", { env: { POCL_DEVICES: "basic" } })).rejects.toMatchObject(lost("waitSeconds"));
});

test("the time limit ends a build that would take years", async () => {
  user.configure({ limits: { waitSeconds: 1 } });
  const session = await Session.open(user);
  const doublings = Array.from({ length: 60 }, (_, level) => `#define M${level + 1} M${level} M${level}\n`);
  const program = await session.build(`#define M0\n${doublings.join("")}M60\n`);
  await expect(session.call(["waitForBuild", program])).rejects.toMatchObject(lost("waitSeconds"));
});

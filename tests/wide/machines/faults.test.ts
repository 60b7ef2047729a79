/** Each fault of a real sshd and a real Slurm gives its own message, and leaves no job and no process. */
import { execFileSync, spawnSync } from "node:child_process";
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, expect, onTestFinished, test } from "vitest";
import { allEnded, descendantsOf, until } from "../../../tools/processes.ts";
import { lost, machine, outcome, script, sessionOf } from "../../machines/machine.ts";
import { PROTOCOL, User } from "../../process/host.ts";
import { bySlurm, bySsh, useCluster } from "./cluster.ts";

const cluster = useCluster();
// Hooks run in reverse, so this follows the end of the test's hosts.
afterEach(() => cluster.leavesNothing());
const user = new User();

const IN_QUEUE = ["--partition=closed"];

function start(command, fields) {
  user.configure({ machines: [machine("far", command, fields)] });
  return user.start({ env: { PATH: cluster.path } }).hello({ machine: "far" });
}

async function startInQueue(command = bySlurm(IN_QUEUE), fields = {}) {
  const host = start(command, fields);
  expect([await host.next(), await host.next()]).toMatchObject([{ state: "connecting" }, { state: "queued" }]);
  await until("the job was queued", () => cluster.jobs().includes("PENDING"));
  return host;
}

const jobId = () => cluster.run("squeue", "--noheader", "--format=%i");

function cutLink() {
  cluster.setCut(true);
  onTestFinished(() => cluster.setCut(false));
}

test.for([
  ["an unknown host key", bySsh("stranger"), /host key that ssh does not know yet. Log in once/],
  ["a changed host key", bySsh("impostor"), /another host key/],
  ["a needed password", bySsh("locked"), /needs a password.*ssh-copy-id/],
  ["a host that refuses the connection", bySsh("off"), /cannot be reached by ssh/],
  ["a missing pagecl", bySsh("lab", "pagecl2"), /has no pagecl.*full path/],
  ["a missing pagecl on the node", bySlurm([], "lab", "pagecl2"), /has no pagecl.*full path/],
  ["a missing srun", bySlurm().with(3, "/opt/srun"), /has no srun/],
  ["a job that Slurm refuses", bySlurm(["--partition=none"]), /refused the job/],
  ["a forced terminal", bySsh().with(1, "-tt"), /option -T/],
])("%s is named", async ([, command, pattern]) => {
  expect(await outcome(start(command))).toEqual(lost(pattern));
});

test("another version of the link is named, with both versions", async () => {
  const later = script(cluster.home, "later", "echo pagecl-link 9000 9.0.0; cat >/dev/null");
  expect(await outcome(start(bySlurm([], "lab", later)))).toEqual(
    lost(/has PageCL 9.0.0.*this computer has PageCL \d.*Update PageCL here/, "PAGECL_VERSION_MISMATCH"),
  );
});

test.for([
  ["the tab closes", (host) => host.process.stdin.end()],
  ["the host is killed", (host) => host.kill()],
])("a login that ssh shares through a jump host lives on when %s", async ([, end]) => {
  const control = ["-oControlMaster=auto", "-oControlPersist=60", `-oControlPath=${join(user.home, "control")}`];
  const ssh = (...args) => spawnSync("ssh", [...control, ...args], { env: { PATH: cluster.path }, encoding: "utf8" });
  onTestFinished(() => void ssh("-O", "exit", "lab"));
  const { host } = await sessionOf(start(bySsh().toSpliced(1, 0, ...control, "-oProxyJump=gate")));
  const connection = ssh("lab", "echo $SSH_CONNECTION").stdout;
  expect(connection).toMatch(/ 22\n$/);
  end(host);
  await host.exit;
  await cluster.leavesNothing();
  expect(ssh("lab", "echo $SSH_CONNECTION").stdout).toBe(connection);
});

test("a login banner on standard output is named, and the doctor shows it", async () => {
  writeFileSync(join(cluster.home, ".bashrc"), "echo Welcome to the cluster");
  onTestFinished(() => rmSync(join(cluster.home, ".bashrc")));
  expect(await outcome(start(bySlurm(IN_QUEUE)))).toEqual(lost(/login banner.*\.bashrc/));
  expect(user.run(["doctor"], { PATH: cluster.path }).stdout).toMatch(/FAULT +far cannot.*Welcome to the cluster/s);
});

test("the doctor runs a kernel on each machine, and notes a job that stays in the queue", () => {
  const waits = machine("busy", bySlurm(IN_QUEUE), { timeoutSeconds: 5 });
  user.configure({ machines: [machine("lab", bySsh()), machine("cluster", bySlurm()), waits] });
  expect(user.run(["doctor"], { PATH: cluster.path }).stdout).toMatch(
    /machine lab: .*\n +ok .* result is right\n+The machine cluster: .*\n +ok .* result is right\n+The machine busy: .*\n +note +Its job was still in the queue/,
  );
});

test("a job waits in the queue for longer than the time-out, and then runs", async () => {
  const host = await startInQueue(undefined, { timeoutSeconds: 5 });
  await new Promise((resolve) => setTimeout(resolve, 6000));
  cluster.run("scontrol", "update", `job=${jobId()}`, "partition=main");
  expect(await (await sessionOf(host)).answers()).toBe(true);
});

test.for([
  ["as words", bySlurm(IN_QUEUE)],
  ["as one word, after another command", ["ssh", "lab", "true && srun -Q --partition=closed pagecl serve --stdio"]],
])("a queued job whose command is typed %s is cancelled when the page leaves", async ([, command]) => {
  const host = await startInQueue(command);
  const processes = descendantsOf(host.pid);
  host.process.stdin.end();
  await allEnded([host.pid, ...processes]);
});

test("a queued job is cancelled when the host is killed", async () => {
  const host = await startInQueue();
  const processes = descendantsOf(host.pid);
  await host.kill();
  await allEnded(processes);
});

test("a job that is cancelled in the queue is named", async () => {
  const host = await startInQueue();
  cluster.run("scancel", jobId());
  expect(await outcome(host)).toEqual(lost(/cancelled in Slurm/));
});

test("an idle job is given back", async () => {
  const host = start(bySlurm(), { idleSeconds: 1 });
  expect(await outcome(host)).toMatchObject({ type: "ready" });
  expect(await host.next()).toEqual(lost(/given back after 1 s/));
});

test("a dead link ends both sides, even in an endless kernel", async () => {
  const session = await sessionOf(start(bySlurm([], "distant"), { timeoutSeconds: 5 }));
  const kernel = await session.kernel("kernels.cl", "endless", await session.buffer(64));
  const running = session.run(kernel);
  await until("the kernel ran", () => session.host.status?.busy);
  cutLink();
  await expect(running).rejects.toThrow(/silent for 5 s, so the link is taken for dead/);
  await cluster.leavesNothing();
});

test("a link that dies in the queue is named, and so is one that is dead from the start", async () => {
  const host = await startInQueue(bySlurm(IN_QUEUE, "distant"), { timeoutSeconds: 5 });
  cutLink();
  const late = start(bySsh("distant"), { timeoutSeconds: 3 });
  expect(await outcome(late)).toEqual(lost(/has not answered within 3 s|cannot be reached by ssh/));
  expect(await outcome(host)).toEqual(lost(/silent for 5 s/));
  cluster.setCut(false);
});

test("a link that dies while an srun in quotes waits is named, and so is one that is dead from the start", async () => {
  const command = ["ssh", "distant", "sh -c 'srun -Q --partition=closed pagecl serve --stdio'"];
  const host = start(command, { timeoutSeconds: 3 });
  await until("the job was queued", () => cluster.jobs().includes("PENDING"));
  cutLink();
  const late = start(command, { timeoutSeconds: 3 });
  expect(await outcome(late)).toEqual(lost(/cannot be reached by ssh/));
  expect(await outcome(host)).toEqual(lost(/link is taken for dead/));
  cluster.setCut(false);
  // PageCL cannot cancel this job, as `pagecl machine add` says.
  cluster.run("scancel", jobId());
});

test("a far driver that hangs is named, whether or not the far end gives signs of life, and is ended", async () => {
  const driver = join(cluster.home, "libhangs.so");
  const input = "int pause(void); __attribute__((constructor)) void hang(void) { for (;;) pause(); }";
  execFileSync("cc", ["-shared", "-fPIC", "-xc", "-", "-o", driver], { input });
  writeFileSync(`${driver}.icd`, driver);
  const silent = start(["ssh", "lab", `OCL_ICD_VENDORS=${driver}.icd pagecl serve --stdio`]);
  await until("the worker ran", () => cluster.processes().some((line) => line.endsWith("--worker")));
  const alive = String.raw`\20\0\0\0\7${"\\0".repeat(15)}`;
  const lively = start([
    script(user.home, "lively", `echo pagecl-link ${PROTOCOL} 0; while printf '${alive}'; do sleep 0.2; done`),
  ]);
  await until("both ended", () => silent.ended && lively.ended, 150);
  for (const host of [silent, lively]) expect(await outcome(host)).toEqual(lost(/not loaded its drivers within 60 s/));
});

test("a job's time limit is named", async () => {
  const session = await sessionOf(start(bySlurm(["--time=10"])));
  // Slurm counts limits in minutes, and looks at them every 30 seconds.
  cluster.run("scontrol", "update", `job=${jobId()}`, "EndTime=now+1seconds");
  await until("the job ended", () => session.host.ended, 150);
  expect(await session.host.next()).toEqual(lost(/its time limit.*longer --time/));
});

/** Runs one answer. The inputs, the clock and the check are all here, outside the answer's Worker. */
import type { CL, WorkerLink } from "pagecl";
import { Checker } from "./checker.ts";
import type { Report, RunJob, Timing } from "./messages.ts";
import { AnswerFailure, Sandbox, TimeLimit } from "./sandbox.ts";
import { messageOf } from "./values.ts";

const REPEATS = 3;
// From many to few: one piece can take a GPU thousands of times longer, and the sweep then ends early.
const SWEEP = [65_536, 16_384, 4096, 1024, 256, 64, 16, 8, 4, 2, 1];
const SLOW_SWEEP_MS = 8000;

export class Trial {
  private constructor(
    private readonly job: RunJob,
    private readonly checker: Checker,
    private readonly report: (report: Report) => void,
  ) {}

  static async of(job: RunJob, report: (report: Report) => void): Promise<Trial> {
    return new Trial(job, await Checker.load(job.problem.module), report);
  }

  /** Returns a note for the user, or throws. */
  async run(cl: CL, device: number): Promise<string> {
    const { mode, code, problem } = this.job;
    const sandbox = new Sandbox(problem.timeLimitSeconds, this.report);
    let link: WorkerLink | undefined;
    try {
      this.status("Building");
      link = await cl.attach(sandbox.worker, mode === "checked" ? { check: true } : { device, meter: true });
      await sandbox.load(code, true);
      if (mode === "checked") return await this.simulate(sandbox);
      if (mode === "sweep") return await this.sweep(sandbox, link);
      await this.repeat(sandbox, link, mode === "measure" ? REPEATS : 1);
      return "";
    } finally {
      link?.close();
      sandbox.close();
    }
  }

  /** The problem's own `solve`, timed in the same way as an answer. */
  async timeJavaScript(): Promise<void> {
    this.status("Timing plain JavaScript");
    const sandbox = new Sandbox(this.job.problem.timeLimitSeconds, () => {});
    try {
      await sandbox.load({ script: this.job.problem.module, kernel: "" }, false);
      const times = [(await sandbox.solve(this.freshInput())).total];
      // In a short first call, most of the time is the compiler's.
      while (times.length < REPEATS && Math.max(...times) < 500) {
        times.push((await sandbox.solve(this.freshInput())).total);
      }
      this.report({ type: "javascript", total: Math.min(...times) });
    } catch (error) {
      // The answer's own times stand without it.
      this.report({ type: "output", text: `Plain JavaScript was not timed: ${messageOf(error)}\n` });
    } finally {
      sandbox.close();
    }
  }

  private async repeat(sandbox: Sandbox, link: WorkerLink, count: number): Promise<void> {
    this.status("Warming up");
    await this.call(sandbox, link, false);
    for (let done = 0; done < count; done++) {
      this.status(count > 1 ? `Run ${done + 1} of ${count}` : "Running");
      this.report({ type: "timing", timing: (await this.call(sandbox, link, true)).timing });
    }
  }

  private async sweep(sandbox: Sandbox, link: WorkerLink): Promise<string> {
    for (const pieces of SWEEP) {
      this.status(pieces === 1 ? "1 piece" : `${pieces.toLocaleString("en")} pieces`);
      try {
        // A driver may compile the kernel anew for each shape of launch, so each split has its own warm-up.
        const { readPieces } = await this.call(sandbox, link, false, pieces);
        if (!readPieces)
          return "This answer does not read `pieces`, so there is nothing to sweep. The guide shows how.";
        const { timing } = await this.call(sandbox, link, true, pieces);
        this.report({ type: "timing", timing });
        if (timing.total > SLOW_SWEEP_MS && pieces > 1) return "The sweep ends here: fewer pieces would take too long.";
      } catch (error) {
        if (!(error instanceof TimeLimit) || pieces === SWEEP[0]) throw error;
        return "The sweep ends here: the next split met the time limit.";
      }
    }
    return "";
  }

  private async simulate(sandbox: Sandbox): Promise<string> {
    this.status("Checking every access");
    const input = this.freshInput();
    const { output, ignored } = await sandbox.solve(input, { timed: false });
    if (sandbox.findings > 0) throw new AnswerFailure("Checked mode found faults in the kernel.");
    await this.check(output, input, ignored);
    return "Checked mode found no bad access and no race, on a small input.";
  }

  /** A call that is not `timed` is a warm-up. */
  private async call(sandbox: Sandbox, link: WorkerLink, timed: boolean, pieces?: number) {
    const input = this.freshInput();
    const before = await sandbox.within(link.times());
    sandbox.labelOutput(timed ? "" : "[warm-up] ");
    const { output, total, readPieces, ignored } = await sandbox.solve(input, { pieces, timed });
    const after = await sandbox.within(link.times());
    await this.check(output, input, ignored);
    if (after.kernel <= before.kernel) throw new AnswerFailure("The result is right, but no kernel ran to find it.");
    const timing: Timing = { pieces, core: after.kernel - before.kernel, copy: after.copy - before.copy, total };
    return { timing, readPieces };
  }

  private freshInput(): object {
    return this.checker.freshInput(this.job.mode === "checked");
  }

  private async check(output: ArrayLike<number>, input: object, ignored?: AnswerFailure): Promise<void> {
    const objection = await this.checker.objection(output, input);
    if (objection === undefined) return;
    const hint = ignored ? `\nA call had failed before that: ${ignored.message}` : "";
    throw new AnswerFailure(`Wrong result. ${objection}${hint}`, ignored?.marks, "wrong-result");
  }

  private status(text: string): void {
    this.report({ type: "status", text });
  }
}

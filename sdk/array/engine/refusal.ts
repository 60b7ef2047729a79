/**
 * The host may refuse a launch, or skip it after another failure. Its buffers then hold old values, which the arrays must
 * never take for results. So a launch that is in doubt gets an event, whose status is asked for before they go on.
 */
import type { CLEvent, Gpu, Kernel, KernelArgument, Range, Turn } from "../../core/index.ts";

/** A launch that did not run. The page has not been told yet, so the session still reports it to the next wait. */
export class Refusal {
  private constructor(
    readonly gpu: Gpu,
    readonly event: CLEvent,
  ) {}

  /** Rejects with a `Refusal` if the launch will not run. */
  static async launch(gpu: Gpu, turn: Turn, kernel: Kernel, range: Range, values: KernelArgument[]): Promise<void> {
    const { cl } = gpu;
    const event = range.event ?? cl.createEvent();
    turn.ahead(() => kernel({ ...range, event }, ...values));
    if ((await cl.async.clGetEventInfo(event, cl.CL_EVENT_COMMAND_EXECUTION_STATUS)) < 0) throw new Refusal(gpu, event);
  }

  /** The error to give the page for `thrown`. Asking the session for a refusal's cause tells it that the page knows. */
  static async explained(thrown: unknown): Promise<unknown> {
    if (!(thrown instanceof Refusal)) return thrown;
    const { cl } = thrown.gpu;
    try {
      await cl.async.clWaitForEvents([thrown.event]);
      return cl.lastError;
    } catch (error) {
      return error;
    }
  }
}

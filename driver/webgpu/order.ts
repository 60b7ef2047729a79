/** Keeps the device's work in order while some of it must wait for the browser, such as a launch for its pipeline. */
import { Fifo } from "../../client/wire/fifo.ts";

type Action = () => unknown;

export class Order {
  private readonly waiting = new Fifo<Action>();
  isHeld = false;

  constructor(private readonly onError: (error: Error) => void) {}

  /** An action that returns a Promise holds up all later ones. After a failure none runs. */
  add(action: Action): void {
    if (this.isHeld) this.waiting.push(action);
    else this.start(action);
  }

  private start(action: Action): void {
    const pending = action();
    if (!(pending instanceof Promise)) return;
    this.isHeld = true;
    pending.then(() => this.resume()).catch(this.onError);
  }

  private resume(): void {
    this.isHeld = false;
    while (!this.isHeld && this.waiting.first) this.start(this.waiting.shift() as Action);
  }
}

/** A Worker's way to the session that its page hands over. */
import type { CL } from "../../client/everyday/types.ts";

/** What the page posts under the key `pagecl`. The rest of it is the extension's business. */
interface Offer {
  url: string;
}

/** Stands ahead of the Worker's own listeners, to take the page's offers out of its messages. */
class Receiver {
  readonly #offers: Offer[] = [];
  readonly #waiting: PromiseWithResolvers<CL>[] = [];
  /** The messages that have come while a session starts, when the Worker has had no chance to listen for them. */
  #held: MessageEvent[] = [];
  #starting = 0;

  constructor(readonly source: EventTarget) {
    source.addEventListener("message", (event) => this.#receive(event as MessageEvent), true);
    if (source instanceof MessagePort) source.start();
  }

  connect(): Promise<CL> {
    const session = Promise.withResolvers<CL>();
    this.#waiting.push(session);
    this.#match();
    return session.promise;
  }

  #receive(event: MessageEvent): void {
    const offer: Offer | undefined = event.data?.pagecl;
    const isOffer = typeof offer?.url === "string";
    if (!isOffer && this.#starting === 0) return;
    event.stopImmediatePropagation();
    if (isOffer) this.#offers.push(offer);
    else this.#held.push(event);
    this.#match();
  }

  #match(): void {
    if (this.#offers.length === 0 || this.#waiting.length === 0) return;
    const offer = this.#offers.shift() as Offer;
    const { resolve, reject } = this.#waiting.shift() as PromiseWithResolvers<CL>;
    this.#starting++;
    import(/* webpackIgnore: true */ /* @vite-ignore */ offer.url)
      .then((module) => module.default(offer))
      .then(resolve, reject)
      // By the next task, the code after `await connect()` has set its handler.
      .then(() => setTimeout(() => this.#deliver()));
  }

  #deliver(): void {
    if (--this.#starting > 0) return;
    const held = this.#held;
    this.#held = [];
    for (const { data, ports } of held)
      this.source.dispatchEvent(new MessageEvent("message", { data, ports: [...ports] }));
  }
}

const receivers = new WeakMap<EventTarget, Receiver>();

// A Worker drops a message that nobody listens for, so listening starts with the import and not with the call.
if ("DedicatedWorkerGlobalScope" in globalThis) receivers.set(globalThis, new Receiver(globalThis));

/**
 * In a Worker: takes the session that the page hands over with `cl.attach(worker)`, before or after this call. Messages
 * that arrive while the session starts are delivered just after it resolves. Each call takes one `attach`. Pass a
 * MessagePort if the page attached its other end.
 */
export function connect(source: EventTarget = globalThis): Promise<CL> {
  const receiver = receivers.get(source) ?? new Receiver(source);
  receivers.set(source, receiver);
  return receiver.connect();
}

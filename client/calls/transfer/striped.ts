/** The parts of a transfer that go by stripes. Whatever goes wrong with a stripe, the part takes the ordinary way. */
import { after, all, Pending, type Result } from "../../session/pending.ts";
import { type Call, type Request, requestOf } from "../../session/request.ts";
import type { Asking, Session } from "../../session/session.ts";
import type { Slot, Stripes } from "../../session/stripes.ts";
import { Fifo } from "../../wire/fifo.ts";
import { BytesPayload, MAX_DATA, type Payload } from "../../wire/frames.ts";
import type { Layout } from "../layout.ts";
import { stripedPartSize } from "./parts.ts";
import type { WriteSource } from "./source.ts";

/** The last bytes of a write take the ordinary way, so that their frame can ask for the verdict. */
const TAIL = 4096;

/** Fills slots ahead of a write's frames. */
export class StripedWrite {
  private readonly filling = new Fifo<{ at: number; size: number; slot: Slot; filled: Pending<boolean> }>();
  private readonly end: number;
  private ahead = 0;

  constructor(
    private readonly session: Session,
    private readonly source: WriteSource,
    private readonly willBlock: boolean,
  ) {
    this.end = Math.floor((source.layout.size - 1) / TAIL) * TAIL;
  }

  /** The next part: in a slot, still on its way there, or left to the ordinary way, with its size if that is fixed. */
  next(): { size: number; slot?: Slot } | "wait" | undefined {
    const { session, filling, source } = this;
    if (source.sent < source.stripesFrom) return undefined;
    this.fill();
    const part = filling.first;
    if (!part) return this.stripes?.willFree && source.sent < this.end ? "wait" : undefined;
    const { settled } = part.filled;
    if (!settled && session.stripes.areHeard(session.isBlocking)) return "wait";
    filling.shift();
    if (settled?.ok && settled.value) return part;
    part.filled.listen(() => session.stripes.giveBack(part.slot));
    return { size: part.size };
  }

  /** Stops when the first part is ready to go, so that the host need not wait for the page's copying. */
  fill(): void {
    const { stripes } = this;
    this.ahead = Math.max(this.ahead, this.source.sent);
    while (stripes && this.ahead < this.end && this.fillOne() && !this.filling.first?.filled.settled) stripes.poll();
  }

  /** Gives back the slots of the parts that will not be sent. */
  abandon(): void {
    for (let part = this.filling.shift(); part; part = this.filling.shift()) {
      const { slot } = part;
      part.filled.listen(() => this.session.stripes.giveBack(slot));
    }
  }

  private get stripes(): Stripes | undefined {
    return this.session.stripesFor(this.source.layout.size, this.willBlock);
  }

  private fillOne(): boolean {
    const { source, ahead: at } = this;
    const { stripes } = this.session;
    const slot = stripes.take(source.layout);
    if (!slot) return false;
    const size = Math.min(stripedPartSize(this.end, at, stripes.slotsFor(source.layout)), source.roomAt(at));
    try {
      this.filling.push({ at, size, slot, filled: stripes.write(slot, source.keep(at, size)) });
    } catch (error) {
      stripes.giveBack(slot);
      throw error;
    }
    this.ahead += size;
    return true;
  }
}

/** The host still has the bytes of a slot that its Worker could not read, and sends them the ordinary way. */
function fetchAgain(session: Session, slot: Slot, layout: Layout, at: number, size: number): Pending<void> {
  const pieces: Pending<void>[] = [];
  for (let start = 0; start < size; start += MAX_DATA) {
    const [result, readBytes] = [new Pending<void>(), Math.min(MAX_DATA, size - start)];
    const question = {
      result: result as Pending<unknown>,
      quiet: true,
      readBytes,
      take: layout.scatter.bind(layout, at + start),
    };
    session.stream(() => ({ ...requestOf(["resendSlot", start, readBytes], question), slot: slot.number }), result);
    pieces.push(result);
  }
  return all(pieces);
}

/** Takes the bytes of an ordinary reply, which an earlier read that is still in a stripe must not overwrite. */
export function scatterInTurn(
  session: Session,
  layout: Layout,
  at: number,
  data: Payload,
  blocking: boolean,
): Result<void> {
  const { stripes } = session;
  if (stripes.landingsInto(layout).length === 0) return layout.scatter(at, data);
  const kept = new BytesPayload(data.bytes().slice());
  const landed = stripes.landInTurn(layout, () => layout.scatter(at, kept));
  return stripes.areHeard(blocking) ? landed : layout.scatter(at, kept);
}

/** The request for a part of a read that goes into `slot`. `landed` settles when its bytes are in `layout`. */
export function readIntoSlot(
  session: Session,
  slot: Slot,
  call: Call,
  { quiet, awaitedBy }: Asking,
  part: { layout: Layout; at: number; size: number; landed: Pending<void> },
): Request {
  const { layout, at, size, landed } = part;
  const answered = new Pending<unknown>();
  const land = (): Result<void> => {
    slot.held = false;
    const into = layout.isOnSharedMemory ? layout.gather(at, size) : undefined;
    return after(session.stripes.read(slot, size, into), (bytes) => {
      if (!bytes) return fetchAgain(session, slot, layout, at, size);
      if (!into) layout.scatter(at, new BytesPayload(bytes));
    });
  };
  landed.listen(() => session.stripes.giveBack(slot));
  const onHeld = (): void => {
    slot.held = true;
  };
  const landInTurn = (): Result<void> => {
    onHeld();
    return session.stripes.landInTurn(layout, land);
  };
  landed.resolve(after(answered, landInTurn));
  return { ...requestOf(call, { result: answered, quiet, awaitedBy, onHeld }), slot: slot.number };
}

/** Flow control: the windows that keep the memory in flight constant, however much a page moves or queues. */
import type { Lane } from "./link.ts";
import type { Request } from "./request.ts";

const MIB = 1024 * 1024;
export const SEND_WINDOW = 3 * MIB;
export const READ_WINDOW = 4 * MIB;
const ACK_EVERY = MIB;
/**
 * Calls count for less than their text, so that the device has about 100,000 launches in hand while a page that is busy
 * queuing more hears no acknowledgement.
 */
const TEXT_SHARE = 1 / 4;
const CALL_WEIGHT = 4;
/** What the smallest read counts as, so that the window also bounds the number of reads. */
const LEAST_READ = 4096;

/** The largest parts count for less than they hold, so that several still fit in a window. */
const capped = (bytes: number): number => Math.min(bytes, MIB);
const weightOfRead = (bytes: number | undefined): number =>
  bytes === undefined ? 0 : Math.max(capped(bytes), LEAST_READ);

/** A frame that will be answered. */
export interface Flight {
  lane: Lane;
  /** The weight of everything sent, up to and with this frame. */
  sent: number;
  /** What it takes of the window for reads. */
  reading: number;
}

export class Flow {
  private sent = 0;
  private confirmed = 0;
  private lastAck = 0;
  private readsShut = false;
  private readonly reading = new Map<Lane, number>();
  /** The last acknowledgement that was asked for on each lane. */
  private readonly acks = new Map<Lane, number>();

  get maySend(): boolean {
    return this.sent - this.confirmed < SEND_WINDOW;
  }

  /** Whether the frames that last left ahead of the window have been acknowledged, but for about one window of them. */
  get maySendAhead(): boolean {
    return this.sent - this.confirmed < 2 * SEND_WINDOW;
  }

  /** A thread that blocks gets no replies from a lane that cannot block, so the reads there must not hold it up. */
  mayRead(bytes: number | undefined, blocking: boolean): boolean {
    if (bytes === undefined) return true;
    let reading = 0;
    for (const [lane, weight] of this.reading) if (lane.block || !blocking) reading += weight;
    // Once the window is full, reads wait until it is half empty. They then leave in a batch, which takes fewer writes
    // to the file.
    if (reading + weightOfRead(bytes) > READ_WINDOW) this.readsShut = true;
    else if (reading <= READ_WINDOW / 2) this.readsShut = false;
    return !this.readsShut;
  }

  /** Counts a request that is about to go. Returns whether it should ask to be acknowledged. */
  count(request: Request): boolean {
    this.sent +=
      Math.ceil(request.calls.length * TEXT_SHARE) + request.count * CALL_WEIGHT + capped(request.data.length);
    // The reply to a question can take as long as a kernel does, so it cannot serve as the acknowledgement.
    return !request.question && this.sent - this.lastAck >= ACK_EVERY;
  }

  depart(lane: Lane, { question }: Request): Flight {
    const reading = weightOfRead(question?.readBytes);
    if (reading > 0) this.reading.set(lane, (this.reading.get(lane) ?? 0) + reading);
    if (!question) {
      this.lastAck = this.sent;
      this.acks.set(lane, this.sent);
    }
    return { lane, sent: this.sent, reading };
  }

  /** The host has answered the frame, or has said that it holds it behind a user event. */
  arrive(flight: Flight): void {
    this.confirmed = Math.max(this.confirmed, flight.sent);
    if (flight.reading > 0) this.reading.set(flight.lane, (this.reading.get(flight.lane) ?? 0) - flight.reading);
    flight.reading = 0;
  }

  /** A lane that can block and has reads on their way. */
  get readingLane(): Lane | undefined {
    for (const [lane, weight] of this.reading) if (lane.block && weight > 0) return lane;
    return undefined;
  }

  /** Whether an acknowledgement that will open the window for sends is on its way by `lane`. */
  awaitsRoomOn(lane: Lane): boolean {
    return this.sent - (this.acks.get(lane) ?? Number.NEGATIVE_INFINITY) < SEND_WINDOW;
  }
}

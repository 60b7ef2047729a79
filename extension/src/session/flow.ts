/** The windows that keep the memory in flight constant, however much a page moves or queues. */
import type { Lane } from "../lanes/link.ts";
import type { Request } from "./outbox.ts";

const MIB = 1024 * 1024;
const SEND_WINDOW = 3 * MIB;
const READ_WINDOW = 4 * MIB;
const ACK_EVERY = MIB;
/** What a call counts as beside its text, so that the window also bounds the number of launches. */
const CALL_WEIGHT = 16;

/** The largest parts count for less than they hold, so that several still fit in a window. */
const counted = (bytes: number): number => Math.min(bytes, MIB);

/** A frame that will be answered. */
export interface Flight {
  lane: Lane;
  /** The weight of everything sent, up to and with this frame. */
  sent: number;
  readBytes: number;
}

export class Flow {
  private sent = 0;
  private confirmed = 0;
  private lastAck = 0;
  private userEvents = 0;
  private readsShut = false;
  private readonly reading = new Map<Lane, number>();

  /** A thread that blocks gets no replies from a lane that cannot block, so those reads must not hold it up. */
  obstacleTo(request: Request, blocking: boolean): "sends" | "reads" | null {
    // The call that sets a user event has to get through.
    if (this.userEvents > 0) return null;
    if (this.sent - this.confirmed >= SEND_WINDOW) return "sends";
    const readBytes = counted(request.question?.readBytes ?? 0);
    if (readBytes === 0) return null;
    let reading = 0;
    for (const [lane, bytes] of this.reading) if (lane.block || !blocking) reading += bytes;
    // A full window stays shut until it is half empty, so that requests reach the file together.
    if (reading + readBytes > READ_WINDOW) this.readsShut = true;
    else if (reading <= READ_WINDOW / 2) this.readsShut = false;
    return this.readsShut ? "reads" : null;
  }

  /** Counts a request that is about to go. Returns whether it should ask to be acknowledged. */
  count(request: Request): boolean {
    this.sent += request.calls.length + request.count * CALL_WEIGHT + counted(request.data.length);
    this.userEvents += request.userEvents;
    // A question can stay open for long, so it is no acknowledgement.
    if (request.question || this.sent - this.lastAck < ACK_EVERY) return false;
    this.lastAck = this.sent;
    return true;
  }

  depart(lane: Lane, size: number): Flight {
    const readBytes = counted(size);
    if (readBytes > 0) this.reading.set(lane, (this.reading.get(lane) ?? 0) + readBytes);
    return { lane, sent: this.sent, readBytes };
  }

  arrive({ lane, sent, readBytes }: Flight): void {
    this.confirmed = Math.max(this.confirmed, sent);
    if (readBytes > 0) this.reading.set(lane, (this.reading.get(lane) ?? 0) - readBytes);
  }

  /** A lane that can block and has reads on their way. */
  get readingLane(): Lane | undefined {
    for (const [lane, bytes] of this.reading) if (lane.block && bytes > 0) return lane;
    return undefined;
  }

  /** Whether the reply to `flight` will open the window for sends. */
  opens(flight: Flight): boolean {
    return this.sent - flight.sent < SEND_WINDOW;
  }
}

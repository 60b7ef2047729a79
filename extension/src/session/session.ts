/** One session with the host: it numbers frames, picks their lane, matches replies, and waits in either way. */
import { CannotBlock, type Connector, type Lane, type Link } from "../lanes/link.ts";
import { taskScheduler } from "../lanes/polling.ts";
import { BytesPayload, copyOf, MAX_DATA, MAX_SHARED_DATA, type Payload, type Reply } from "../wire/frames.ts";
import { PAGECL_CANNOT_BLOCK, PAGECL_CONSENT_PENDING } from "../wire/generated/constants.ts";
import { CLError, closedError } from "./errors.ts";
import { type Flight, Flow } from "./flow.ts";
import { BATCHED_DATA, type Call, Outbox, type Question, type Request, requestOf } from "./outbox.ts";
import { Pending, type Result } from "./pending.ts";

export interface SessionEvents {
  notice(kind: "printf" | "check", bytes: Uint8Array): void;
  lost(error: CLError): void;
}

interface Awaited extends Flight {
  question?: Question;
  pieces?: Uint8Array[];
  arrived?: Pending<void>;
}

const PING: Request = { calls: "", count: 0, data: new Uint8Array(0), userEvents: 0 };

export class Session {
  readonly link: Link;
  /** Why the session is over, once it is. */
  lost: CLError | undefined;
  private state: "starting" | "consent" | "ready" = "starting";
  private blockingSeconds = 120;
  private blocking = false;
  private nextSeq: number;
  private lastId = 0;
  private repliesSeen = 0;
  private readonly outbox = new Outbox();
  private readonly flow = new Flow();
  private readonly awaited = new Map<number, Awaited>();
  /** Results that no reply settles by itself: those of transfers, and of waits for the outbox to empty. */
  private readonly unsettled = new Set<Pending<void>>();
  private emptied: Pending<void> | undefined;
  /** The lane that a blocking wait listens on. */
  private listening: Lane;
  /** The lane of the reads that nobody waits for, and how many there are. */
  private pinned: { lane: Lane; reads: number } | undefined;
  /** Whether a question has left those reads' lane, so that its reply can come before their bytes. */
  private overtaking = false;
  private readonly flushSoon = taskScheduler(() => this.flush());
  private whyClosed = "";

  constructor(
    connect: Connector,
    check: boolean,
    private readonly events: SessionEvents,
  ) {
    this.link = connect(
      {
        consent: () => {
          this.state = "consent";
        },
        ready: (blockingSeconds) => {
          this.state = "ready";
          this.blockingSeconds = blockingSeconds;
          this.pump();
        },
        frame: (text, data) => this.receive(JSON.parse(text), data),
        closed: (name, message) => this.end(closedError(name, this.whyClosed || message)),
      },
      check,
    );
    this.nextSeq = this.link.firstSeq;
    this.listening = this.link.port;
  }

  get isBlocking(): boolean {
    return this.blocking;
  }

  /** About how many bytes the windows are holding back. */
  get backlog(): number {
    return this.outbox.bytes;
  }

  /** The most bytes that the next part of a read can hold. `willBlock` if a blocking wait will need its reply. */
  largestRead(willBlock: boolean): number {
    const { shared } = this.link;
    const isHeard = shared?.block || !(willBlock || this.blocking);
    return shared && isHeard && (this.pinned?.lane ?? shared) === shared ? MAX_SHARED_DATA : MAX_DATA;
  }

  newId(count = 1): number {
    this.lastId += count;
    return this.lastId - count + 1;
  }

  /** Queues a call whose failure, if any, the next question reports. */
  post(call: Call, userEvents = 0): void {
    if (this.lost) return;
    this.outbox.add(call, undefined, userEvents);
    this.flushSoon();
  }

  ask<Value>(call: Call, question: Omit<Question, "result"> = {}): Pending<Value> {
    if (this.lost) throw this.lost;
    const result = new Pending<Value>();
    this.outbox.add(call, { ...question, result: result as Pending<unknown> });
    return result;
  }

  /** Queues a call with up to `MAX_DATA` bytes. That is copied only if it cannot leave at once. */
  postData(call: Call, size: number, asked: boolean): Result<void> {
    if (size <= BATCHED_DATA) return asked ? this.ask(call) : this.post(call);
    const result = new Pending<void>();
    const request = requestOf(call, asked ? { result: result as Pending<unknown> } : undefined);
    this.outbox.addSealed(request);
    if (!asked) this.pump();
    if (this.outbox.length > 0) request.data = request.data.slice();
    return asked ? result : undefined;
  }

  /** Queues requests that are made only as the windows allow. `done` fails if the session is lost first. */
  stream(requests: Iterator<Request>, done: Pending<void>): void {
    this.outbox.addSealed(requests);
    this.track(done);
  }

  /** Ends the frame that is being gathered, so that the next `pump` sends it. */
  seal(): void {
    this.outbox.seal();
  }

  flush(): void {
    this.outbox.seal();
    this.pump();
  }

  /** Sends the sealed frames that the windows allow. */
  pump(): void {
    if (this.state !== "ready") return;
    for (let request = this.outbox.peek(); request && !this.lost; request = this.outbox.peek()) {
      const obstacle = this.flow.obstacleTo(request, this.blocking);
      if (obstacle === "sends") this.askForRoom();
      if (obstacle === "reads" && this.blocking) this.listening = this.flow.readingLane ?? this.listening;
      if (obstacle) return;
      this.outbox.shift();
      this.send(request, this.flow.count(request), this.laneFor(request.question));
    }
    this.emptied?.resolve();
    this.emptied = undefined;
  }

  /** Settles when no sealed frame waits. */
  whenEmptied(): Pending<void> {
    this.emptied ??= this.track(new Pending());
    return this.emptied;
  }

  /** Settles when the bytes of every read that a reply by the port may have overtaken are in place. */
  whenReadsCaughtUp(): Result<void> {
    const { shared } = this.link;
    if (!this.overtaking || !shared) return;
    const arrived = this.track(new Pending());
    this.send({ ...PING, arrived }, true, shared);
    return arrived;
  }

  /** Blocks until every sealed frame has left and `result` has settled. */
  wait<Value>(result: Result<Value>): Value {
    const pending = result instanceof Pending ? result : undefined;
    if (this.outbox.length > 0 || (pending && !pending.settled)) {
      this.blockUntil(() => (pending ? pending.settled !== undefined : true) && this.outbox.length === 0);
    }
    if (pending?.settled?.ok === false) throw pending.settled.error;
    if (this.lost) throw this.lost;
    return pending?.settled?.ok ? pending.settled.value : (result as Value);
  }

  /** Blocks until every sealed frame has left, where blocking is possible at all. */
  catchUp(): void {
    try {
      if (this.state === "ready" && !this.blocking) this.wait(undefined);
    } catch (error) {
      if (!(error instanceof CLError) || error.code !== PAGECL_CANNOT_BLOCK) throw error;
    }
  }

  close(why: string): void {
    this.whyClosed = why;
    this.link.close();
  }

  private blockUntil(isDone: () => boolean): void {
    this.blocking = true;
    try {
      let seen = this.repliesSeen;
      let since = Date.now();
      for (this.pump(); !this.lost && !isDone(); this.pump()) {
        if (this.state === "consent") {
          this.link.noteBlocked();
          const detail = "the user is being asked; reload once they have agreed, or await cl.ready() first";
          throw new CLError(PAGECL_CONSENT_PENDING, detail, { fatal: true });
        }
        this.block();
        if (seen !== this.repliesSeen) [seen, since] = [this.repliesSeen, Date.now()];
        else if (Date.now() - since > this.blockingSeconds * 1000) {
          this.close(
            `a blocking call passed the time limit of ${this.blockingSeconds} s; use cl.async, or raise blockingSeconds in PageCL's options`,
          );
        }
      }
    } finally {
      this.blocking = false;
    }
  }

  private block(): void {
    try {
      if (!this.listening.block) {
        throw new CannotBlock(
          `a Worker blocks through the shared file or on a cross-origin isolated page, and ${this.link.reason}; use cl.async`,
        );
      }
      this.listening.block();
    } catch (error) {
      throw error instanceof CannotBlock ? new CLError(PAGECL_CANNOT_BLOCK, error.message, { fatal: true }) : error;
    }
  }

  private track(pending: Pending<void>): Pending<void> {
    this.unsettled.add(pending);
    pending.listen(() => this.unsettled.delete(pending));
    return pending;
  }

  private laneFor(question: Pick<Question, "awaitedBy" | "readBytes"> | undefined): Lane {
    const { port, shared } = this.link;
    if (!question || (question.readBytes ?? 0) > MAX_DATA) return shared ?? port;
    const mustBlock = this.blocking || question.awaitedBy === "blocking";
    const preferred = this.pinned?.lane ?? shared ?? port;
    if (!mustBlock) return preferred;
    this.listening = preferred.block ? preferred : port;
    return this.listening;
  }

  /** Makes sure that an acknowledgement is on its way, by a lane that the present wait listens on. */
  private askForRoom(): void {
    const lane = this.laneFor({});
    for (const awaited of this.awaited.values()) {
      if (!awaited.question && awaited.lane === lane && this.flow.opens(awaited)) return;
    }
    this.send(PING, true, lane);
  }

  private send({ calls, data, question, arrived }: Request & Pick<Awaited, "arrived">, ack: boolean, lane: Lane): void {
    const seq = this.nextSeq++;
    if (question || ack)
      this.awaited.set(seq, { ...this.flow.depart(lane, question?.readBytes ?? 0), question, arrived });
    if (question && this.pinned && this.pinned.lane !== lane) this.overtaking = true;
    if (question?.awaitedBy) this.pinned = { lane, reads: (this.pinned?.reads ?? 0) + 1 };
    const flags = question ? `"ask":true,${question.quiet ? '"quiet":true,' : ""}` : ack ? '"ack":true,' : "";
    lane.send(`{${flags}"seq":${seq},"calls":[${calls}]}`, new BytesPayload(data));
  }

  private receive(reply: Reply, data: Payload): void {
    const seq = reply.seq ?? reply.piece ?? 0;
    const awaited = this.awaited.get(seq);
    if (reply.notice) this.events.notice(reply.notice, copyOf(data));
    if (!awaited) return;
    if (reply.piece) {
      awaited.pieces ??= [];
      awaited.pieces.push(copyOf(data));
      return;
    }
    this.repliesSeen++;
    this.awaited.delete(seq);
    this.flow.arrive(awaited);
    awaited.arrived?.resolve();
    if (awaited.question) this.answer(awaited.question, awaited.pieces ? joinPieces(awaited.pieces) : reply, data);
    // A blocking wait sends by itself, once the lane has handed over all that it has.
    if (!this.blocking) this.pump();
  }

  private answer({ result, take, awaitedBy }: Question, { value, error }: Reply, data: Payload): void {
    if (awaitedBy && this.pinned && --this.pinned.reads === 0) [this.pinned, this.overtaking] = [undefined, false];
    try {
      if (error) throw new CLError(error.code, error.message, { log: error.log });
      take?.(data);
      result.resolve(value);
    } catch (failure) {
      result.reject(failure);
    }
  }

  private end(error: CLError): void {
    if (this.lost) return;
    this.lost = error;
    for (const { question } of this.awaited.values()) question?.result.reject(error);
    this.awaited.clear();
    this.outbox.abandon(error);
    for (const pending of this.unsettled) pending.reject(error);
    this.events.lost(error);
  }
}

function joinPieces(pieces: Uint8Array[]): Reply {
  const decoder = new TextDecoder();
  return JSON.parse(pieces.map((piece) => decoder.decode(piece, { stream: true })).join(""));
}

/** Numbering and matching: gives each frame its number, and each reply to the frame that wanted it. */
import { copyOf, type Payload, type Reply } from "../wire/frames.ts";
import type { Request } from "./request.ts";

/** `Note` is what the caller wants back with a frame's reply. */
export class Exchanges<Note> {
  /** How many replies have come. */
  answered = 0;
  private readonly open = new Map<number, { note: Note; pieces?: Uint8Array[] }>();

  constructor(private nextSeq: number) {}

  /** Returns the frame's text. With a `note`, the frame wants a reply: its question's, or an acknowledgement. */
  number({ calls, question, slot }: Request, note?: Note): string {
    const seq = this.nextSeq++;
    if (note) this.open.set(seq, { note });
    const wish = question ? `"ask":true,${question.quiet ? '"quiet":true,' : ""}` : note ? '"ack":true,' : "";
    return `{${wish}${slot === undefined ? "" : `"slot":${slot},`}"seq":${seq},"calls":[${calls}]}`;
  }

  noteOf(seq: number): Note | undefined {
    return this.open.get(seq)?.note;
  }

  /** Returns the whole reply with its frame's note, once its last piece has come. */
  match(reply: Reply, data: Payload): [Note, Reply] | undefined {
    const seq = reply.seq ?? reply.piece ?? 0;
    const exchange = this.open.get(seq);
    if (!exchange) return undefined;
    if (reply.piece) {
      exchange.pieces ??= [];
      exchange.pieces.push(copyOf(data));
      return undefined;
    }
    this.answered++;
    this.open.delete(seq);
    return [exchange.note, exchange.pieces ? joinPieces(exchange.pieces) : reply];
  }

  /** Forgets the frames that have had no reply, and returns their notes. */
  abandon(): Note[] {
    const notes = [...this.open.values()].map(({ note }) => note);
    this.open.clear();
    return notes;
  }
}

function joinPieces(pieces: Uint8Array[]): Reply {
  const decoder = new TextDecoder();
  return JSON.parse(pieces.map((piece) => decoder.decode(piece, { stream: true })).join(""));
}

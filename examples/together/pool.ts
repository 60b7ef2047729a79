/**
 * Shares a range of numbers among workers of unknown speeds, which may join late or fail. Each takes a piece when it is
 * free, so a fast one takes more. A piece counts once, for whoever finishes it first.
 */

export interface Piece {
  start: number;
  end: number;
}

/** The numbers that one work-item tests. */
export const RUN = 64;

/** Long enough to hide a round trip to another machine, and short enough that losing a piece costs little. */
const PIECE_MS = 150;
const FIRST_SIZE = 1 << 14;

export class Pool {
  private next = 0;
  private readonly unfinished = new Set<Piece>();
  private readonly abandoned: Piece[] = [];

  constructor(private readonly size: number) {}

  get isDone(): boolean {
    return this.next === this.size && this.unfinished.size === 0;
  }

  /** Runs `compute` on pieces until none is left. If that rejects, so does this, and the others get its piece. */
  async work<Result>(
    compute: (piece: Piece) => Promise<Result>,
    accept: (piece: Piece, result: Result) => void,
  ): Promise<void> {
    let size = FIRST_SIZE;
    for (let piece = this.take(size); piece; piece = this.take(size)) {
      const started = performance.now();
      try {
        const result = await compute(piece);
        if (this.unfinished.delete(piece)) accept(piece, result);
      } catch (error) {
        this.abandoned.push(piece);
        throw error;
      }
      const growth = Math.min(4, PIECE_MS / (performance.now() - started));
      size = Math.max(FIRST_SIZE, Math.round((piece.end - piece.start) * growth));
    }
  }

  private take(size: number): Piece | undefined {
    const lost = this.abandoned.pop();
    if (lost && this.unfinished.has(lost)) return lost;
    // At the end, a free worker repeats another's piece, so that a slow device or a dead link holds nobody up.
    if (this.next === this.size) return [...this.unfinished][0];
    const piece = { start: this.next, end: Math.min(this.next + size, this.size) };
    this.next = piece.end;
    this.unfinished.add(piece);
    return piece;
  }
}

/** Large buffers that are used again, because filling a new one takes several times as long as filling a used one. */

const MOST_KEPT = 128;
const IDLE_MS = 10_000;

export class BufferPool<Kind extends ArrayBufferLike> {
  private spare: Kind[] = [];
  private wasUsed = false;
  private timer: ReturnType<typeof setInterval> | undefined;

  constructor(private readonly allocate: (size: number) => Kind) {}

  /** The buffer has at least `size` bytes, of any value. */
  take(size: number): Kind {
    this.wasUsed = true;
    const kept = this.spare.pop();
    return kept && kept.byteLength >= size ? kept : this.allocate(size);
  }

  give(buffer: Kind): void {
    if (this.spare.length < MOST_KEPT) this.spare.push(buffer);
    this.timer ??= setInterval(() => this.emptyIfIdle(), IDLE_MS);
  }

  private emptyIfIdle(): void {
    if (!this.wasUsed) {
      this.spare = [];
      clearInterval(this.timer);
      this.timer = undefined;
    }
    this.wasUsed = false;
  }
}

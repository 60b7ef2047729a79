/** A first-in, first-out queue. An array's own `shift` takes time in proportion to its length once it is long. */
export class Fifo<Item> {
  private items: (Item | undefined)[] = [];
  private head = 0;

  get length(): number {
    return this.items.length - this.head;
  }

  get first(): Item | undefined {
    return this.items[this.head];
  }

  push(item: Item): void {
    this.items.push(item);
  }

  shift(): Item | undefined {
    if (this.length === 0) return undefined;
    const item = this.first;
    this.items[this.head++] = undefined;
    if (this.head >= this.length) [this.items, this.head] = [this.items.slice(this.head), 0];
    return item;
  }
}

/**
 * Counts who needs each node. A node that is needed needs its sources in turn, and one that nobody needs gives its
 * buffer back. An array that the page drops without `dispose()` stays counted, so its buffer waits for the collector.
 */
import type { Node } from "../graph.ts";
import type { Bytes } from "./device.ts";
import type { Pool } from "./pool.ts";

export class Lifetimes {
  constructor(readonly pool: Pool) {}

  retain(first: Node): void {
    const nodes = [first];
    for (const node of nodes) if (node.references++ === 0) for (const source of node.sources) nodes.push(source);
  }

  release(first: Node): void {
    const nodes = [first];
    for (const node of nodes) {
      if (--node.references > 0) continue;
      if (node.storage) this.pool.discard(node.storage);
      for (const source of node.sources) nodes.push(source);
    }
  }

  /** The node, which must be needed, has these values from now on, in place of its recipe. */
  keep(node: Node, buffer: Bytes): void {
    node.storage = this.pool.keep(node, buffer);
    this.#dropRecipe(node);
  }

  /** The node, which must be needed, will never have values. */
  fail(node: Node, failure: unknown): void {
    node.failure = failure;
    this.#dropRecipe(node);
  }

  #dropRecipe(node: Node): void {
    const { sources } = node;
    node.dropRecipe();
    for (const source of sources) this.release(source);
  }
}

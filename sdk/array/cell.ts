/** What ties the page's arrays, which can change, to nodes, which cannot. */
import type { Engine } from "./engine/engine.ts";
import { copy, type Node, type View } from "./graph.ts";
import { repeatsElements, sizeOf } from "./layout.ts";

/** An array and all its views share one cell. A change puts another node into it, and so leaves earlier results alone. */
export class Cell {
  #node: Node | undefined;

  /** Gives a result its cell, and tells where the result lies in the cell's node. */
  static around(engine: Engine, result: View): [Cell, View] {
    engine.requireSupport(result.node);
    const { node, shape } = result;
    const isShared = node.owned || node.recipe?.kind === "constant" || repeatsElements(result);
    // A small part of a large intermediate result would keep all of it in memory.
    const view = isShared || sizeOf(shape) < node.size ? copy(result) : result;
    return [new Cell(engine, view.node), view];
  }

  private constructor(
    readonly engine: Engine,
    node: Node,
  ) {
    this.#node = node;
    engine.own(node);
  }

  get node(): Node {
    if (!this.#node) throw new TypeError("the array has been disposed of");
    return this.#node;
  }

  /** `node` has the type and size of the present one. */
  replace(node: Node): void {
    if (node === this.#node) return;
    this.engine.requireSupport(node);
    const own = node.owned ? copy({ node, shape: [node.size], strides: [1], offset: 0 }).node : node;
    const old = this.node;
    this.#node = own;
    this.engine.own(own);
    this.engine.disown(old);
  }

  dispose(): void {
    if (this.#node) this.engine.dispose(this.#node);
    this.#node = undefined;
  }
}

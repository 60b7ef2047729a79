/** What the page has last given each argument of a kernel. */
import type { HostRef } from "./host-ref.ts";

/** Each `clSetKernelArg` makes a new `Argument`, so a late reply can only confirm the value that it is about. */
export interface Argument {
  readonly owner: KernelArguments;
  readonly index: number;
  /** A number, a BigInt, a boolean, null or a `HostRef`. It is undefined where no repeat can be recognised. */
  value: unknown;
  /** The host has accepted the value, or is sure to accept it. */
  confirmed: boolean;
  /** The memory object that this argument keeps alive in the host. */
  readonly memory?: HostRef;
}

const usersOf = new WeakMap<HostRef, Set<Argument>>();

export class KernelArguments {
  readonly list: (Argument | undefined)[];

  constructor(
    private readonly kernel: HostRef,
    count: number,
  ) {
    this.list = new Array(count).fill(undefined);
    kernel.onRelease = [
      () => {
        for (let index = 0; index < count; index++) this.forget(index);
      },
    ];
  }

  /** Takes `memory` out of every kernel, since a kernel keeps its last arguments alive. */
  static unbind(memory: HostRef): void {
    for (const { owner, index } of usersOf.get(memory) ?? []) {
      memory.session.post(["setMemory", owner.kernel.id, index, null]);
      owner.forget(index);
    }
  }

  set(index: number, value: unknown, confirmed: boolean, memory?: HostRef): Argument {
    this.forget(index);
    const argument = { owner: this, index, value, confirmed, memory };
    this.list[index] = argument;
    if (memory && !usersOf.get(memory)?.add(argument)) usersOf.set(memory, new Set([argument]));
    return argument;
  }

  forget(index: number): void {
    const old = this.list[index];
    if (old?.memory) usersOf.get(old.memory)?.delete(old);
    this.list[index] = undefined;
  }
}

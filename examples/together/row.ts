/** One device's line in the table, and its pieces in the bar. */
import type { DeviceDescription, MachineState } from "pagecl";
import { byId, element } from "../frame/dom.ts";
import type { Piece } from "./pool.ts";

const WAITS = { connecting: "Connecting", queued: "In the queue", ready: "Building" };

export function showLoss(machine: string | null, error: unknown): void {
  const cause = error instanceof Error ? error.message : error;
  byId("losses").append(element("p", { className: "note" }, `${machine ?? "This computer"}: ${cause}`));
}

export class Row {
  private readonly colour: string;
  private readonly name = element("td", {});
  private readonly share = element("td", {}, "0%");
  private readonly state = element("td", {}, "Starting");
  private readonly drop: HTMLButtonElement;
  private done = 0;

  constructor(
    private readonly device: DeviceDescription,
    place: number,
    private readonly limit: number,
    onDrop: () => void,
  ) {
    this.colour = `oklch(0.68 0.15 ${250 + 137 * place})`;
    this.drop = element("button", { type: "button", onclick: onDrop }, "Drop");
    const swatch = element("span", {}, "■ ");
    swatch.style.color = this.colour;
    const machine = element("td", {}, swatch, device.machine ?? "This computer");
    this.showDevice(device);
    byId("results").append(element("tr", {}, machine, this.name, this.share, this.state, element("td", {}, this.drop)));
  }

  showDevice({ name }: DeviceDescription): void {
    this.name.textContent = name;
  }

  showMachine({ machine, state }: MachineState): void {
    if (machine === this.device.machine && !this.drop.disabled) this.state.textContent = WAITS[state];
  }

  addPiece({ start, end }: Piece): void {
    this.done += end - start;
    this.share.textContent = `${((100 * this.done) / this.limit).toFixed(1)}%`;
    this.state.textContent = "Working";
    const bar = byId<HTMLCanvasElement>("pieces");
    const context = Object.assign(bar.getContext("2d") as CanvasRenderingContext2D, { fillStyle: this.colour });
    context.fillRect((start / this.limit) * bar.width, 0, ((end - start) / this.limit) * bar.width, bar.height);
  }

  showLost(error: unknown): void {
    this.state.textContent = "Lost";
    this.drop.disabled = true;
    showLoss(this.device.machine, error);
  }

  showStopped(): void {
    this.state.textContent = "Stopped";
    this.drop.disabled = true;
  }

  showEnd(): void {
    if (!this.drop.disabled) this.state.textContent = this.done > 0 ? "Done" : "Not needed";
    this.drop.disabled = true;
  }
}

/** The line that gives the verdict, and the results that it speaks of. */
import { byId } from "./dom.ts";

export function showStatus(state: "running" | "passed" | "failed" | "stopped" | "stale", message: string): void {
  const status = byId("status");
  // A line that shrinks during a run would move the picture that is being dragged.
  status.style.minHeight = state === "running" && status.dataset.live ? `${status.offsetHeight}px` : "";
  status.dataset.state = state;
  status.textContent = message;
}

export function showError(error: unknown): void {
  showStatus("failed", `✗ ${error instanceof Error ? error.message : error}`);
}

/** Empties each element that is marked `data-result`. A button with that mark acts on a result, and is disabled. */
export function clearResults(): void {
  for (const result of document.querySelectorAll("[data-result]")) {
    if (result instanceof HTMLCanvasElement) result.getContext("2d")?.reset();
    else if (result instanceof HTMLButtonElement) result.disabled = true;
    else result.replaceChildren();
  }
}

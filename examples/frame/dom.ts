/** Small helpers for the pages. Strings always go in as text, never as markup. */

export type Content = string | Node;

export function byId<Kind extends HTMLElement = HTMLElement>(id: string): Kind {
  const found = document.getElementById(id);
  if (!found) throw new Error(`The page has no element #${id}.`);
  return found as Kind;
}

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]>,
  ...children: Content[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export function numberIn(id: string): number {
  return byId<HTMLInputElement>(id).valueAsNumber;
}

/** Replaces the rows of a table body. */
export function showRows(id: string, rows: Content[][]): void {
  const row = (cells: Content[]) => element("tr", {}, ...cells.map((cell) => element("td", {}, cell)));
  byId(id).replaceChildren(...rows.map(row));
}

/** Calls `take` with the files that are chosen in the input. */
export function onChosen(input: HTMLInputElement, take: (files: File[]) => void): void {
  input.addEventListener("change", () => {
    if (input.files?.length) take([...input.files]);
    // Without this, choosing the same file again after editing it fires no event.
    input.value = "";
  });
}

/** Calls `take` with the files that are chosen in the input or dropped on the page. */
export function onFiles(id: string, take: (files: File[]) => void): void {
  onChosen(byId<HTMLInputElement>(id), take);
  addEventListener("dragover", (event) => event.preventDefault());
  const drop = (event: DragEvent) => {
    const files = [...(event.dataTransfer?.files ?? [])];
    if (files.length === 0) return;
    event.preventDefault();
    event.stopPropagation();
    take(files);
  };
  addEventListener("drop", drop, { capture: true });
}

export function download(name: string, content: Blob): void {
  const href = URL.createObjectURL(content);
  element("a", { href, download: name }).click();
  // The browser reads the address after the click has returned.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function showPicture(canvas: HTMLCanvasElement, picture: ImageData): void {
  Object.assign(canvas, { width: picture.width, height: picture.height });
  canvas.getContext("2d")?.putImageData(picture, 0, 0);
}

export function formatCount(count: number): string {
  return count.toLocaleString("en", { maximumFractionDigits: 0 });
}

export function formatMs(ms: number): string {
  return `${ms < 100 ? ms.toFixed(ms < 10 ? 2 : 1) : formatCount(ms)} ms`;
}

export function formatTimes({ kernel, copy, total }: { kernel: number; copy: number; total: number }): string {
  return `Kernel ${formatMs(kernel)}, copies ${formatMs(copy)}, total ${formatMs(total)}.`;
}

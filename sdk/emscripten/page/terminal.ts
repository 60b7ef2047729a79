/** Shows what a program writes to one stream, and keeps its bytes for saving. */
import { byId, element } from "./dom.ts";
import type { Stream } from "./messages.ts";

/** The text is in blocks of whole lines, so that the browser lays out only the last one again. */
const BLOCK_CHARACTERS = 8_000;
const SHOWN_CHARACTERS = 8_000_000;

// biome-ignore lint/suspicious/noControlCharactersInRegex: a terminal's colour codes start with Escape.
const COLOURS = /\x1b\[[\d;?]*[A-Za-z]/g;
/** What a progress bar has drawn over by a carriage return. */
const OVERWRITTEN = /(?<![^\n])[^\n]*\r(?=[^\r\n])/g;

/** Each run has a new one. */
export class Terminal {
  size = 0;
  readonly #view: HTMLElement;
  readonly #decoder = new TextDecoder();
  readonly #saved: Blob[] = [];
  #block: HTMLElement | undefined;
  #shown = 0;

  constructor(
    private readonly stream: Stream,
    fileName: string,
  ) {
    this.#view = byId(stream);
    this.#view.replaceChildren();
    byId(`${stream}-cut`).hidden = true;
    byId(`${stream}-save`).hidden = true;
    byId(`${stream}-save`).onclick = () => {
      const href = URL.createObjectURL(new Blob(this.#saved));
      element("a", { href, download: fileName }).click();
      URL.revokeObjectURL(href);
    };
  }

  write(bytes: Uint8Array<ArrayBuffer>): void {
    this.size += bytes.length;
    this.#saved.push(new Blob([bytes]));
    const view = this.#view;
    const isAtEnd = view.scrollTop + view.clientHeight >= view.scrollHeight - 4;
    this.#append(this.#decoder.decode(bytes, { stream: true }));
    while (this.#shown > SHOWN_CHARACTERS) {
      this.#shown -= view.firstChild?.textContent?.length ?? 0;
      view.firstChild?.remove();
      byId(`${this.stream}-cut`).hidden = false;
    }
    byId(`${this.stream}-save`).hidden = false;
    if (isAtEnd) view.scrollTop = view.scrollHeight;
  }

  #append(added: string): void {
    let text = ((this.#block?.textContent ?? "") + added).replace(COLOURS, "").replace(OVERWRITTEN, "");
    this.#block ??= this.#view.appendChild(element("div", {}));
    while (text.length > BLOCK_CHARACTERS) {
      const end = text.lastIndexOf("\n", BLOCK_CHARACTERS) + 1 || BLOCK_CHARACTERS;
      this.#block.before(element("div", { className: "full" }, text.slice(0, end)));
      this.#shown += end;
      text = text.slice(end);
    }
    this.#block.textContent = text;
  }
}

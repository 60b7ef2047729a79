/** The code editor, and reading a file for it. */
import { cpp } from "@codemirror/lang-cpp";
import { syntaxHighlighting } from "@codemirror/language";
import { EditorView, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import { minimalSetup } from "codemirror";

const LARGEST_FILE = 16 * 2 ** 20;
const PAUSE_MS = 700;

/** Calls `changed` when the typing pauses. */
export function createEditor(parent: HTMLElement, doc: string, changed: () => void) {
  let timer: number | undefined;
  const listener = EditorView.updateListener.of(({ docChanged }) => {
    if (!docChanged) return;
    clearTimeout(timer);
    timer = window.setTimeout(changed, PAUSE_MS);
  });
  const label = EditorView.contentAttributes.of({ "aria-label": "OpenCL C source" });
  const extensions = [minimalSetup, lineNumbers(), cpp(), syntaxHighlighting(classHighlighter), listener, label];
  const view = new EditorView({ parent, doc, extensions });
  return {
    text: () => view.state.doc.toString(),
    /** Undo brings the old text back. */
    replace(insert: string): void {
      view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert } });
      clearTimeout(timer);
    },
    /** Drops a pending `changed`, for when the text has been used already. */
    settle: () => clearTimeout(timer),
  };
}

function encodingOf(bytes: Uint8Array): string {
  if ((bytes[0] === 0xff && bytes[1] === 0xfe) || bytes[1] === 0) return "utf-16le";
  if ((bytes[0] === 0xfe && bytes[1] === 0xff) || bytes[0] === 0) return "utf-16be";
  return "utf-8";
}

/** Windows editors save UTF-16 and legacy code pages. Outside comments and strings, a kernel is ASCII in all of them. */
export async function readSource(file: File): Promise<string> {
  if (file.size > LARGEST_FILE) throw new Error(`${file.name} is larger than 16 MiB, the most that can be built.`);
  const bytes = new Uint8Array(await file.arrayBuffer());
  let text: string;
  try {
    text = new TextDecoder(encodingOf(bytes), { fatal: true }).decode(bytes);
  } catch {
    text = new TextDecoder("windows-1252").decode(bytes);
  }
  if (text.includes("\0")) throw new Error(`${file.name} is not a text file. Choose OpenCL C source.`);
  return text;
}

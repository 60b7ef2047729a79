/** The code editor. */
import { cpp } from "@codemirror/lang-cpp";
import { syntaxHighlighting } from "@codemirror/language";
import { EditorView, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import { minimalSetup } from "codemirror";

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

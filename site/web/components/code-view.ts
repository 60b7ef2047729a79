/** CodeMirror, in a chunk of its own, since most pages show no code. */
import { cpp } from "@codemirror/lang-cpp";
import { javascript } from "@codemirror/lang-javascript";
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import { Annotation, EditorState, Prec } from "@codemirror/state";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { basicSetup, minimalSetup } from "codemirror";
import type { Code, Mark } from "../runner/messages.ts";

export interface Editing {
  change(text: string): void;
  run(): void;
}

/** Marks a change that the page made, which is not reported back to it. */
const fromPage = Annotation.define<boolean>();

function editingSetup(editing: Editing) {
  const run = () => {
    editing.run();
    return true;
  };
  return [
    basicSetup,
    lintGutter(),
    EditorView.lineWrapping,
    Prec.high(keymap.of([{ key: "Mod-Enter", run }])),
    EditorView.updateListener.of(({ docChanged, transactions, state }) => {
      if (docChanged && !transactions.some((each) => each.annotation(fromPage))) editing.change(state.doc.toString());
    }),
  ];
}

/** Tab is left to the browser, so that the keyboard can always leave. */
export class CodeView {
  private readonly view: EditorView;

  constructor(parent: HTMLElement, file: keyof Code, label: string, text: string, editing?: Editing) {
    const extensions = [
      editing ? editingSetup(editing) : [minimalSetup, lineNumbers(), EditorState.readOnly.of(true)],
      file === "script" ? javascript() : cpp(),
      EditorView.contentAttributes.of({ "aria-label": label }),
    ];
    this.view = new EditorView({ parent, doc: text, extensions });
  }

  setText(text: string): void {
    const { doc } = this.view.state;
    if (!doc.eq(this.view.state.toText(text)))
      this.view.dispatch({ changes: { from: 0, to: doc.length, insert: text }, annotations: fromPage.of(true) });
  }

  setMarks(marks: Mark[]): void {
    const diagnostics = marks.map((mark) => ({
      ...this.rangeOf(mark),
      severity: mark.severity,
      message: mark.message,
    }));
    this.view.dispatch(setDiagnostics(this.view.state, diagnostics));
  }

  reveal(mark: Mark): void {
    this.view.dispatch({ selection: { anchor: this.rangeOf(mark).from }, scrollIntoView: true });
    this.view.focus();
  }

  destroy(): void {
    this.view.destroy();
  }

  private rangeOf({ line, column }: Mark): { from: number; to: number } {
    const { state } = this.view;
    const row = state.doc.line(Math.min(line, state.doc.lines));
    const from = Math.min(row.from + column - 1, row.to);
    return { from, to: state.wordAt(from)?.to ?? Math.min(from + 1, row.to) };
  }
}

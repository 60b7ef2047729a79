/** The code editor of the playground and the site. Tab is left to the browser, so that the keyboard can always leave. */
import { cpp } from "@codemirror/lang-cpp";
import { javascript } from "@codemirror/lang-javascript";
import { syntaxHighlighting } from "@codemirror/language";
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import { Annotation, EditorState, Prec } from "@codemirror/state";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import { basicSetup, minimalSetup } from "codemirror";

export interface Editing {
  /** Hears the user's edits, but not `setText`. */
  change(text: string): void;
  /** Hears Ctrl+Enter. */
  run?(): void;
}

export interface EditorOptions {
  language: "opencl" | "javascript";
  /** The name that a screen reader gives it. */
  label: string;
  text: string;
  /** Left out, the code can only be read. */
  editing?: Editing;
}

/** Lines and columns count from 1. */
export interface Mark {
  severity: "error" | "warning" | "note";
  line: number;
  column: number;
  message: string;
}

/** Marks a change that the page made, which is not reported back to it. */
const fromPage = Annotation.define<boolean>();

function editingSetup(editing: Editing) {
  const run = () => {
    editing.run?.();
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

export class Editor {
  private readonly view: EditorView;

  constructor(parent: HTMLElement, { language, label, text, editing }: EditorOptions) {
    const extensions = [
      editing ? editingSetup(editing) : [minimalSetup, lineNumbers(), EditorState.readOnly.of(true)],
      language === "javascript" ? javascript() : cpp(),
      syntaxHighlighting(classHighlighter),
      EditorView.contentAttributes.of({ "aria-label": label }),
    ];
    this.view = new EditorView({ parent, doc: text, extensions });
  }

  get element(): HTMLElement {
    return this.view.dom;
  }

  /** Undo brings the old text back. */
  setText(text: string): void {
    const { doc } = this.view.state;
    if (doc.eq(this.view.state.toText(text))) return;
    this.view.dispatch({ changes: { from: 0, to: doc.length, insert: text }, annotations: fromPage.of(true) });
  }

  setMarks(marks: readonly Mark[]): void {
    const diagnostics = marks.map((mark) => ({
      ...this.rangeOf(mark),
      severity: mark.severity === "note" ? ("info" as const) : mark.severity,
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
    const row = state.doc.line(Math.min(Math.max(line, 1), state.doc.lines));
    const from = Math.min(row.from + Math.max(column - 1, 0), row.to);
    return { from, to: state.wordAt(from)?.to ?? Math.min(from + 1, row.to) };
  }
}

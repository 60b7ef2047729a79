/** The code editor. Each file keeps its own cursor and undo history. */
import { cpp } from "@codemirror/lang-cpp";
import { syntaxHighlighting } from "@codemirror/language";
import { setDiagnostics } from "@codemirror/lint";
import { EditorState } from "@codemirror/state";
import { EditorView, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import { minimalSetup } from "codemirror";
import type { Diagnostic } from "pagecl";
import type { SourceFile } from "./project/project.ts";

export class Editor {
  file: SourceFile | undefined;
  private readonly view: EditorView;
  private readonly states = new WeakMap<SourceFile, EditorState>();

  /** `changed` is called after each edit, when the file has its new text. */
  constructor(
    parent: HTMLElement,
    private readonly changed: () => void,
  ) {
    this.view = new EditorView({ parent });
  }

  show(file: SourceFile): void {
    if (this.file) this.states.set(this.file, this.view.state);
    this.file = file;
    this.view.setState(this.states.get(file) ?? this.stateFor(file));
  }

  /** Undo brings the old text back. */
  replace(file: SourceFile, insert: string): void {
    this.show(file);
    this.view.dispatch({ changes: { from: 0, to: this.view.state.doc.length, insert } });
  }

  /** Underlines what the compiler says of the file that is shown. */
  mark(diagnostics: readonly Diagnostic[]): void {
    const { state } = this.view;
    const placed = diagnostics.filter(({ line }) => line >= 1 && line <= state.doc.lines);
    const marks = placed.map(({ line, column, severity, message }) => {
      const { from, to } = state.doc.line(line);
      return {
        from: Math.min(from + column - 1, to),
        to,
        message,
        severity: severity === "note" ? ("info" as const) : severity,
      };
    });
    this.view.dispatch(setDiagnostics(state, marks));
  }

  private stateFor(file: SourceFile): EditorState {
    const listener = EditorView.updateListener.of(({ docChanged, state }) => {
      if (!docChanged) return;
      file.text = state.doc.toString();
      this.changed();
    });
    const label = EditorView.contentAttributes.of({ "aria-label": "OpenCL C source" });
    const extensions = [minimalSetup, lineNumbers(), cpp(), syntaxHighlighting(classHighlighter), listener, label];
    return EditorState.create({ doc: file.text, extensions });
  }
}

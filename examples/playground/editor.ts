/** Shows one of the project's files at a time. Each has an editor of its own, which keeps its cursor and undo history. */
import { Editor, type Mark } from "../../widgets/editor.ts";
import type { SourceFile } from "./project/project.ts";

export class FileEditors {
  file: SourceFile | undefined;
  private readonly editors = new Map<SourceFile, Editor>();

  /** `changed` is called after each edit, when the file has its new text. */
  constructor(
    private readonly parent: HTMLElement,
    private readonly changed: () => void,
  ) {}

  /** If the file's text has been replaced, undo brings back the text that was last shown. */
  show(file: SourceFile): void {
    const change = (text: string) => {
      file.text = text;
      this.changed();
    };
    const editor =
      this.editors.get(file) ??
      new Editor(this.parent, { language: "opencl", label: "OpenCL C source", text: file.text, editing: { change } });
    this.editors.set(file, editor);
    editor.setText(file.text);
    if (file !== this.file) this.parent.replaceChildren(editor.element);
    this.file = file;
  }

  mark(marks: readonly Mark[]): void {
    if (this.file) this.editors.get(this.file)?.setMarks(marks);
  }

  keepOnly(files: SourceFile[]): void {
    for (const [file, editor] of this.editors) {
      if (files.includes(file)) continue;
      editor.destroy();
      this.editors.delete(file);
    }
  }
}

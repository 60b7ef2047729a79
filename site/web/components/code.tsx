import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Editor } from "../../../widgets/editor.ts";
import type { Code, Mark } from "../runner/messages.ts";

export const FILE_NAMES: Record<keyof Code, string> = { script: "answer.js", kernel: "kernel.cl" };

interface CodePanesProps {
  /** What the panes start with. A new object replaces their text. */
  code: Code;
  marks?: Mark[];
  /** The mark to put the cursor on. */
  revealed?: Mark;
  /** Without it the code can only be read. */
  editing?: { change(file: keyof Code, text: string): void; run(): void };
}

function CodePane({ file, code, marks, revealed, editing }: CodePanesProps & { file: keyof Code }) {
  const parent = useRef<HTMLDivElement>(null);
  const [view, setView] = useState<Editor>();
  const latest = useRef({ code, editing });
  latest.current = { code, editing };

  useEffect(() => {
    let created: Editor | undefined;
    // Most pages show no code, so the editor is a chunk of its own.
    import("../../../widgets/editor.ts").then(({ Editor }) => {
      if (!parent.current) return;
      const handlers = {
        change: (text: string) => latest.current.editing?.change(file, text),
        run: () => latest.current.editing?.run(),
      };
      created = new Editor(parent.current, {
        language: file === "script" ? "javascript" : "opencl",
        label: FILE_NAMES[file],
        text: latest.current.code[file],
        editing: editing && handlers,
      });
      setView(created);
    });
    return () => created?.destroy();
  }, []);
  useLayoutEffect(() => view?.setText(code[file]), [code]);
  useEffect(() => view?.setMarks(marks?.filter((mark) => mark.file === file) ?? []), [view, marks]);
  useEffect(() => {
    if (revealed?.file === file) view?.reveal(revealed);
  }, [revealed]);

  return (
    <figure class={editing ? "code editable" : "code"}>
      <figcaption>
        {FILE_NAMES[file]} <small>{file === "script" ? "JavaScript" : "OpenCL C"}</small>
      </figcaption>
      <div ref={parent} />
    </figure>
  );
}

export function CodePanes(props: CodePanesProps) {
  return (
    <div class={props.editing ? "pair" : undefined}>
      <CodePane file="script" {...props} />
      <CodePane file="kernel" {...props} />
    </div>
  );
}

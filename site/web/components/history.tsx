/** An answer's revisions, and what each changed. */
import { structuredPatch } from "diff";
import { useState } from "preact/hooks";
import type { Answer, AnswerSummary } from "../api.ts";
import { useResource } from "../hooks.ts";
import { AnswerLine } from "./answers.tsx";
import { Loaded, Notice } from "./basics.tsx";
import { FILE_NAMES } from "./code.tsx";

const PARTS = { title: "Title", comment: "Comment", ...FILE_NAMES };
const LINE_STYLES: Record<string, string> = { "+": "added", "-": "removed" };

function PartChanges({ name, before, after }: { name: string; before: string; after: string }) {
  const patch = structuredPatch("", "", `${before}\n`, `${after}\n`, "", "", { timeout: 2000, stripTrailingCr: true });
  const lines = patch?.hunks.flatMap((hunk) => [`Line ${hunk.newStart}`, ...hunk.lines]);
  return (
    <figure class="changes">
      <figcaption>{name}</figcaption>
      <pre>
        {(lines ?? ["Too much has changed to compare."]).map((line, index) => (
          <div key={index} class={LINE_STYLES[line.charAt(0)]}>
            {line}
          </div>
        ))}
      </pre>
    </figure>
  );
}

function Changes({ from, to }: { from: number; to: number }) {
  const [earlier, later] = [useResource<Answer>(`/answers/${from}`), useResource<Answer>(`/answers/${to}`)];
  function compare(before: Answer, after: Answer) {
    const changed = (Object.keys(PARTS) as (keyof typeof PARTS)[]).filter((part) => before[part] !== after[part]);
    if (changed.length === 0) return <p class="empty">Nothing was changed.</p>;
    return changed.map((part) => (
      <PartChanges key={part} name={PARTS[part]} before={before[part]} after={after[part]} />
    ));
  }
  return (
    <Loaded from={earlier}>{(before) => <Loaded from={later}>{(after) => compare(before, after)}</Loaded>}</Loaded>
  );
}

export function ChangesSince({ from, to, label }: { from: number; to: number; label: string }) {
  const [open, setOpen] = useState(false);
  return (
    <details onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{label}</summary>
      {open && <Changes from={from} to={to} />}
    </details>
  );
}

export function History({ revisions }: { revisions: AnswerSummary[] }) {
  const rows = revisions.map((answer, index) => {
    const previous = revisions[index - 1];
    return (
      <li key={answer.id}>
        <AnswerLine answer={answer} />
        {previous && (
          <ChangesSince from={previous.id} to={answer.id} label={`Changes since revision ${previous.revision}`} />
        )}
      </li>
    );
  });
  return (
    <ul class="rows" aria-label="Revisions">
      {rows.reverse()}
    </ul>
  );
}

export function NewerRevision({ answer, revisions }: { answer: Answer; revisions: AnswerSummary[] }) {
  const newer = revisions.findLast(({ id, status }) => id > answer.id && status !== "withdrawn");
  if (!newer) return null;
  return (
    <Notice kind="wait">
      There is a newer one: <a href={`/answers/${newer.id}`}>revision {newer.revision}</a>, which is {newer.status}.
    </Notice>
  );
}

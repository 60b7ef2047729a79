/** How answers and their authors appear in lists. */
import type { ComponentChildren } from "preact";
import type { AnswerSummary, LastRun } from "../api.ts";
import { date } from "../format.ts";
import type { List } from "../hooks.ts";
import { memberPath } from "../router.ts";
import { Listed } from "./basics.tsx";

const VERDICTS: Record<LastRun["verdict"], [text: string, style: string]> = {
  right: ["ran right", "good"],
  wrong: ["ran wrong", "bad"],
  unrun: ["not run", "plain"],
};

export function MemberLink({ name }: { name: string }) {
  return (
    <a class="member" href={memberPath(name)}>
      {name}
    </a>
  );
}

export function LastRunTag({ verdict, device }: LastRun) {
  const [text, style] = VERDICTS[verdict];
  return (
    <>
      <span class={`tag ${style}`}>{text}</span>
      {device && ` on ${device}`}
    </>
  );
}

/** `mixed` lists hold answers to several problems. */
export function AnswerLine({ answer, mixed }: { answer: AnswerSummary; mixed?: boolean }) {
  const { id, title, author, created, revision, status, problem, verdict, reason } = answer;
  return (
    <div>
      <a href={`/answers/${id}`}>{title}</a> {status !== "published" && <span class={`tag ${status}`}>{status}</span>}{" "}
      {verdict === "wrong" && !mixed && <LastRunTag verdict={verdict} device="" />}
      <small>
        #{id} {mixed && `for ${problem} `}by <MemberLink name={author} />
        {revision > 1 && `, revision ${revision}`} · {date(created)}
      </small>
      {mixed && (
        <small>
          <LastRunTag {...answer} />
        </small>
      )}
      {reason && <small class="typed">Reason: {reason}</small>}
    </div>
  );
}

interface AnswerListProps {
  from: List<AnswerSummary>;
  empty: string;
  mixed?: boolean;
  /** What follows each answer's line. */
  children?(answer: AnswerSummary): ComponentChildren;
}

export function AnswerList({ from, empty, mixed, children }: AnswerListProps) {
  return (
    <Listed from={from} empty={empty}>
      {(answers) => (
        <ul class="rows">
          {answers.map((answer) => (
            <li key={answer.id}>
              <AnswerLine answer={answer} mixed={mixed} />
              {children?.(answer)}
            </li>
          ))}
        </ul>
      )}
    </Listed>
  );
}

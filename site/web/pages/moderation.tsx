import { useRef, useState } from "preact/hooks";
import { type Answer, type AnswerSummary, type Problem, post, type Session, type Settings } from "../api.ts";
import { AnswerList } from "../components/answers.tsx";
import { Failure, Loaded, Notice } from "../components/basics.tsx";
import { CodePanes } from "../components/code.tsx";
import { Members } from "../components/members.tsx";
import { Review } from "../components/review.tsx";
import { RunPanel } from "../components/run-panel.tsx";
import { useList, useResource, useTitle } from "../hooks.ts";
import type { Mark } from "../runner/messages.ts";
import { messageOf } from "../runner/values.ts";
import { useSession } from "../session.ts";

const SETTINGS: [keyof Settings, string][] = [
  ["publishAtOnce", "Publish new answers at once, for a class that you trust"],
  ["registrationOpen", "Let new members join"],
];

/** A box changes at once, and the changes are sent one after another. */
function SettingsView() {
  const { settings, update } = useSession();
  const [unsent, setUnsent] = useState<Partial<Settings>>({});
  const [error, setError] = useState("");
  const sending = useRef(Promise.resolve());
  function change(setting: Partial<Settings>): void {
    setError("");
    setUnsent((earlier) => ({ ...earlier, ...setting }));
    const sent = sending.current
      .then(() => post<Session>("/moderation/settings", setting))
      .then(update, (failure) => setError(messageOf(failure)))
      .then(() => {
        if (sending.current === sent) setUnsent({});
      });
    sending.current = sent;
  }
  return (
    <>
      {SETTINGS.map(([name, label]) => (
        <label key={name} class="inline setting">
          <input
            type="checkbox"
            name={name}
            checked={unsent[name] ?? settings[name]}
            onChange={(event) => change({ [name]: event.currentTarget.checked })}
          />
          {label}
        </label>
      ))}
      <Failure error={error} />
    </>
  );
}

function InPlace({ summary, onReviewed }: { summary: AnswerSummary; onReviewed(answer: Answer): void }) {
  const problem = useResource<Problem>(`/problems/${summary.problem}`);
  const [revealed, reveal] = useState<Mark>();
  return (
    <Loaded from={useResource<Answer>(`/answers/${summary.id}`)}>
      {(answer) => (
        <div class="in-place">
          {answer.comment && <p class="typed">{answer.comment}</p>}
          <CodePanes code={answer} revealed={revealed} />
          <Loaded from={problem}>
            {(loaded) => <RunPanel answer={answer} problem={loaded} reveal={reveal} atOnce />}
          </Loaded>
          <Review answer={answer} onReviewed={onReviewed} />
        </div>
      )}
    </Loaded>
  );
}

function Queue({ onReviewed }: { onReviewed(): void }) {
  const pending = useList<AnswerSummary>("/moderation/pending");
  const [open, setOpen] = useState(0);
  const [reviewed, setReviewed] = useState<Answer>();
  function finish(answer: Answer): void {
    setOpen(0);
    setReviewed(answer);
    pending.reload();
    onReviewed();
  }
  return (
    <>
      {reviewed && (
        <Notice key={reviewed.id} kind="good" reveal>
          <a href={`/answers/${reviewed.id}`}>{reviewed.title}</a> is {reviewed.status}.
        </Notice>
      )}
      <AnswerList from={pending} empty="No answer is waiting." mixed>
        {(answer) => (
          <>
            <button type="button" class="opener" onClick={() => setOpen(open === answer.id ? 0 : answer.id)}>
              {open === answer.id ? "Close" : "Run it here"}
            </button>
            {open === answer.id && <InPlace summary={answer} onReviewed={finish} />}
          </>
        )}
      </AnswerList>
    </>
  );
}

export function ModerationPage() {
  useTitle("Moderation");
  const rejected = useList<AnswerSummary>("/moderation/rejected");
  return (
    <>
      <h1>Moderation</h1>
      <div class="with-side">
        <section class="panel" aria-label="Waiting">
          <h2>Waiting for a check</h2>
          <Queue onReviewed={rejected.reload} />
        </section>
        <div>
          <section class="panel">
            <h2>Settings</h2>
            <SettingsView />
          </section>
          <section class="panel" aria-label="Rejected">
            <h2>Rejected or taken down</h2>
            <AnswerList from={rejected} empty="None." mixed />
          </section>
        </div>
      </div>
      <section class="panel">
        <h2>Members</h2>
        <Members />
      </section>
    </>
  );
}

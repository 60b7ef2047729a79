import { useState } from "preact/hooks";
import { type Answer, type AnswerSummary, type Problem, post, type Timings } from "../api.ts";
import { AnswerList, Form, Loaded, Notice } from "../components/basics.tsx";
import { CodePanes } from "../components/code.tsx";
import { Comments } from "../components/comments.tsx";
import { RunControls, RunReport } from "../components/run.tsx";
import { Share } from "../components/share.tsx";
import { TimingsView } from "../components/timings.tsx";
import { date } from "../format.ts";
import { useList, useResource, useSession, useTitle } from "../hooks.ts";
import type { Mark } from "../runner/messages.ts";
import { useRunner } from "../use-runner.ts";

interface RunPanelProps {
  answer: Answer;
  problem: Problem;
  reveal(mark: Mark): void;
  onShared(): void;
}

function RunPanel({ answer, problem, reveal, onShared }: RunPanelProps) {
  const runner = useRunner(problem);
  const { run } = runner;
  const shareable =
    answer.status === "published" && ["passed", "stopped"].includes(run.state) && run.timings.length > 0;
  return (
    <>
      <RunControls runner={runner}>
        <button type="button" class="primary" onClick={() => runner.start(answer, "measure")}>
          Run
        </button>
        <button type="button" onClick={() => runner.start(answer, "sweep")}>
          Sweep the pieces
        </button>
      </RunControls>
      <RunReport run={run} reveal={reveal} />
      {shareable && run.device && (
        <Share key={run.serial} answer={answer.id} run={run} device={run.device} onShared={onShared} />
      )}
    </>
  );
}

function Review({ answer, onReviewed }: { answer: Answer; onReviewed(): void }) {
  return (
    <section class="panel">
      <h2>Moderate</h2>
      <Form
        label="Review"
        submit={(fields, form) =>
          post(`/answers/${answer.id}/review`, fields)
            .then(() => form.reset())
            .then(onReviewed)
        }
      >
        <label>
          Reason, for the author. A rejection needs one.
          <textarea name="reason" rows={2} />
        </label>
        <div class="controls">
          {answer.status !== "published" && (
            <button type="submit" class="primary" name="status" value="published">
              Publish
            </button>
          )}
          {answer.status !== "rejected" && (
            <button type="submit" name="status" value="rejected">
              Reject
            </button>
          )}
        </div>
      </Form>
    </section>
  );
}

function Standing({ answer: { status, reason } }: { answer: Answer }) {
  if (status === "pending")
    return <Notice kind="wait">Pending. Only its author and moderators see it until it is published.</Notice>;
  if (!reason) return null;
  return (
    <Notice kind={status === "rejected" ? "bad" : "good"}>
      <strong>{status === "rejected" ? "Rejected:" : "From the moderator:"}</strong> <span class="typed">{reason}</span>
    </Notice>
  );
}

function AnswerView({ answer, reload }: { answer: Answer; reload(): void }) {
  const { id, title, author, parent, revision } = answer;
  const { user } = useSession();
  const problem = useResource<Problem>(`/problems/${answer.problem}`);
  const timings = useResource<Timings>(`/answers/${id}/timings`);
  const derived = useList<AnswerSummary>(`/answers/${id}/derived`);
  const [revealed, reveal] = useState<Mark>();
  useTitle(title);
  return (
    <>
      <div class="heading">
        <div>
          <a href={`/problems/${answer.problem}`}>{problem.value?.title ?? answer.problem}</a>
          <h1>{title}</h1>
          <p class="hint">
            Answer #{id} by <b>{author}</b> · {date(answer.created)}
            {parent > 0 && ` · ${revision > 1 ? `revision ${revision}, after` : "a fork of"} `}
            {parent > 0 && <a href={`/answers/${parent}`}>#{parent}</a>}
          </p>
        </div>
        <a class="button" href={`/problems/${answer.problem}/write?from=${id}`}>
          {author === user?.name ? "Revise" : "Fork"}
        </a>
      </div>
      <Standing answer={answer} />
      {answer.comment && <p class="typed">{answer.comment}</p>}
      <section class="panel">
        <h2>Run it on your device</h2>
        <Loaded from={problem}>
          {(loaded) => <RunPanel answer={answer} problem={loaded} reveal={reveal} onShared={timings.reload} />}
        </Loaded>
      </section>
      {answer.status === "published" && (
        <section class="panel">
          <h2>Timings</h2>
          <Loaded from={timings}>{(loaded) => <TimingsView timings={loaded} />}</Loaded>
        </section>
      )}
      <CodePanes code={answer} revealed={revealed} />
      {user?.role === "moderator" && <Review answer={answer} onReviewed={reload} />}
      <div class="with-side">
        <section class="panel">
          <h2>Comments</h2>
          <Comments answer={id} />
        </section>
        <section class="panel">
          <h2>Revisions and forks</h2>
          <AnswerList from={derived} empty="None yet." />
        </section>
      </div>
    </>
  );
}

export function AnswerPage({ id }: { id: string }) {
  const answer = useResource<Answer>(`/answers/${id}`);
  return <Loaded from={answer}>{(loaded) => <AnswerView answer={loaded} reload={answer.reload} />}</Loaded>;
}

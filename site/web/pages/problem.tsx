import type { AnswerSummary, Problem } from "../api.ts";
import { AnswerList } from "../components/answers.tsx";
import { Loaded } from "../components/basics.tsx";
import { Markdown } from "../components/markdown.tsx";
import { ProblemCheck } from "../components/problem-check.tsx";
import { RankingView } from "../components/ranking.tsx";
import { ScheduleForm, ScheduleNotice } from "../components/schedule.tsx";
import { useList, useResource, useTitle } from "../hooks.ts";
import { useSession } from "../session.ts";

function ProblemView({ problem, reload }: { problem: Problem; reload(): void }) {
  const { id, title, statement, module, timeLimitSeconds } = problem;
  const { user } = useSession();
  useTitle(title);
  return (
    <>
      <div class="heading">
        <h1>{title}</h1>
        <a class="button primary" href={`/problems/${id}/write`}>
          Write an answer
        </a>
      </div>
      <ScheduleNotice schedule={problem.schedule} />
      <div class="with-side">
        <section class="panel">
          <Markdown text={statement} />
          <p class="hint">The time limit is {timeLimitSeconds} s for each call.</p>
          <details>
            <summary>The generator, the checker and the plain JavaScript</summary>
            <pre>{module}</pre>
          </details>
        </section>
        <section class="panel">
          <h2>Answers</h2>
          <AnswerList from={useList<AnswerSummary>(`/problems/${id}/answers`)} empty="No answer is published yet." />
        </section>
      </div>
      <section class="panel">
        <h2>Ranking</h2>
        <RankingView problem={id} />
      </section>
      {user?.role === "moderator" && (
        <div class="pair">
          <section class="panel">
            <h2>Dates</h2>
            <ScheduleForm problem={problem} onChanged={reload} />
          </section>
          <section class="panel">
            <h2>The problem's folder</h2>
            <ProblemCheck problem={problem} />
          </section>
        </div>
      )}
    </>
  );
}

export function ProblemPage({ id }: { id: string }) {
  const problem = useResource<Problem>(`/problems/${id}`);
  return <Loaded from={problem}>{(loaded) => <ProblemView problem={loaded} reload={problem.reload} />}</Loaded>;
}

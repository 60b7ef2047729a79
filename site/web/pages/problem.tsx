import type { AnswerSummary, Problem } from "../api.ts";
import { AnswerList, Loaded } from "../components/basics.tsx";
import { Markdown } from "../components/markdown.tsx";
import { RankingView } from "../components/ranking.tsx";
import { useList, useResource, useTitle } from "../hooks.ts";

function ProblemView({ problem: { id, title, statement, module, timeLimitSeconds } }: { problem: Problem }) {
  useTitle(title);
  return (
    <>
      <div class="heading">
        <h1>{title}</h1>
        <a class="button primary" href={`/problems/${id}/write`}>
          Write an answer
        </a>
      </div>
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
    </>
  );
}

export function ProblemPage({ id }: { id: string }) {
  return (
    <Loaded from={useResource<Problem>(`/problems/${id}`)}>{(problem) => <ProblemView problem={problem} />}</Loaded>
  );
}

import type { ProblemSummary } from "../api.ts";
import { Loaded } from "../components/basics.tsx";
import { ProgressTag } from "../components/progress.tsx";
import { scheduleText } from "../components/schedule.tsx";
import { counted } from "../format.ts";
import { useResource, useTitle } from "../hooks.ts";
import { useSession } from "../session.ts";

export function ProblemsPage() {
  const moderator = useSession().user?.role === "moderator";
  useTitle("Problems");
  return (
    <>
      <div class="lead">
        <h1>Learn OpenCL on your own device</h1>
        <p>
          Pick a problem and write a kernel in your browser. Run anyone's answer on your own CPU or GPU, and see how the
          same code fares on everyone else's. New here? Read the <a href="/guide">guide</a>.
        </p>
      </div>
      <Loaded from={useResource<{ items: ProblemSummary[] }>("/problems")}>
        {({ items }) => (
          <ol class="cards" aria-label="Problems">
            {items.map(({ id, title, summary, answers, fp64, schedule, progress }) => (
              <li key={id}>
                <h2>{schedule.state === "upcoming" && !moderator ? title : <a href={`/problems/${id}`}>{title}</a>}</h2>
                <p>{summary}</p>
                {progress && (
                  <small>
                    Yours: <ProgressTag progress={progress} />
                  </small>
                )}
                <small>{scheduleText(schedule)}</small>
                <small>
                  {counted(answers, "answer")} {fp64 && <span class="tag">needs doubles</span>}
                </small>
              </li>
            ))}
          </ol>
        )}
      </Loaded>
    </>
  );
}

import { isInstalled } from "pagecl";
import { useRef, useState } from "preact/hooks";
import { type Answer, type Problem, post } from "../api.ts";
import { Form, Loaded, Notice } from "../components/basics.tsx";
import { CodePanes } from "../components/code.tsx";
import { Markdown } from "../components/markdown.tsx";
import { RunControls, RunReport } from "../components/run.tsx";
import { useResource, useSession, useTitle } from "../hooks.ts";
import { navigate, signInPath } from "../router.ts";
import type { Code, Mark } from "../runner/messages.ts";
import { recall, remember } from "../stored.ts";
import { useRunner } from "../use-runner.ts";

interface Draft extends Code {
  title: string;
  comment: string;
}

/** Every change goes to the browser's storage at once. */
function useDraft(key: string, blank: Draft) {
  const [opened, setOpened] = useState<Draft>(() => ({ ...blank, ...recall<Draft>(key) }));
  const current = useRef(opened);
  const [kept, setKept] = useState(true);
  const change = (field: keyof Draft, text: string) => {
    current.current = { ...current.current, [field]: text };
    setKept(remember(key, current.current));
  };
  return {
    opened,
    kept,
    current: () => current.current,
    change,
    restoreCode: () => setOpened({ ...current.current, script: blank.script, kernel: blank.kernel }),
    discard: () => remember(key, undefined),
  };
}

function Editor({ problem, parent }: { problem: Problem; parent?: Answer }) {
  const { user, settings } = useSession();
  const { script, kernel } = parent ?? problem.starter;
  const revising = parent !== undefined && parent.author === user?.name;
  const blank = { script, kernel, title: revising ? parent.title : "", comment: "" };
  const draft = useDraft(`draft:${problem.id}:${parent?.id ?? 0}`, blank);
  const runner = useRunner(problem);
  const [revealed, reveal] = useState<Mark>();
  const run = () => isInstalled() && runner.start(draft.current(), "try");
  useTitle(`Answer to ${problem.title}`);

  async function submit(): Promise<void> {
    const answer = { ...draft.current(), parent: parent?.id };
    const { id } = await post<{ id: number }>(`/problems/${problem.id}/answers`, answer);
    draft.discard();
    navigate(`/answers/${id}`);
  }

  return (
    <>
      <div class="heading">
        <div>
          <a href={`/problems/${problem.id}`}>{problem.title}</a>
          <h1>{parent ? `${revising ? "Revise" : "Fork"} answer #${parent.id}` : "Write an answer"}</h1>
        </div>
        <button
          type="button"
          onClick={() => confirm("Replace your code with what you began from?") && draft.restoreCode()}
        >
          Start again
        </button>
      </div>
      <details class="panel">
        <summary>The problem</summary>
        <Markdown text={problem.statement} />
      </details>
      <section class="toolbar" aria-label="Run">
        <RunControls runner={runner}>
          <button type="button" class="primary" onClick={run}>
            Run
          </button>
          <button type="button" onClick={() => runner.start(draft.current(), "checked")}>
            Run checked
          </button>
        </RunControls>
      </section>
      <CodePanes
        code={draft.opened}
        marks={runner.run.marks}
        revealed={revealed}
        editing={{ change: draft.change, run }}
      />
      {!draft.kept && (
        <Notice kind="bad">This browser's storage is full or turned off, so a reload would lose your draft.</Notice>
      )}
      <RunReport run={runner.run} reveal={reveal} />
      <p class="hint">
        Ctrl+Enter runs. A checked run finds bad accesses and races. Your draft is kept in this browser. See the{" "}
        <a href="/guide">guide</a>.
      </p>
      <section class="panel">
        <h2>Post it</h2>
        <Form label="Post" submit={submit}>
          <label>
            Title
            <input
              name="title"
              required
              defaultValue={draft.opened.title}
              onInput={(event) => draft.change("title", event.currentTarget.value)}
            />
          </label>
          <label>
            Comment: what is the idea, and what would you like advice on?
            <textarea
              name="comment"
              rows={3}
              defaultValue={draft.opened.comment}
              onInput={(event) => draft.change("comment", event.currentTarget.value)}
            />
          </label>
          <div class="controls">
            {user ? (
              <button type="submit" class="primary">
                Post answer
              </button>
            ) : (
              <a class="button primary" href={signInPath()}>
                Sign in to post
              </a>
            )}
            <span class="hint">
              {settings.publishAtOnce ? "It is published at once." : "A moderator looks at it before it is published."}
            </span>
          </div>
        </Form>
      </section>
    </>
  );
}

function EditorFrom({ problem, from }: { problem: Problem; from: number }) {
  return (
    <Loaded from={useResource<Answer>(`/answers/${from}`)}>
      {(parent) => <Editor problem={problem} parent={parent} />}
    </Loaded>
  );
}

export function EditorPage({ id, from }: { id: string; from: number }) {
  return (
    <Loaded from={useResource<Problem>(`/problems/${id}`)}>
      {(problem) => (from ? <EditorFrom problem={problem} from={from} /> : <Editor problem={problem} />)}
    </Loaded>
  );
}

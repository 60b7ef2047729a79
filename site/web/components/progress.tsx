import type { Progress } from "../api.ts";

export function stateOf(progress?: Progress | null): string {
  if (!progress) return "no answer";
  const { status, verdict } = progress;
  if (status === "rejected") return status;
  return `${status}, ${verdict === "unrun" ? "not run" : verdict}`;
}

export function ProgressTag({ progress }: { progress: Progress }) {
  const { status, verdict, rank } = progress;
  const style = verdict === "wrong" ? "bad" : status !== "published" ? status : verdict === "right" ? "good" : "plain";
  return (
    <>
      <span class={`tag ${style}`}>{stateOf(progress)}</span> {rank !== null && <b class="place">rank {rank}</b>}
    </>
  );
}

export function ProgressLink({ progress }: { progress?: Progress }) {
  if (!progress) return <span class="empty">–</span>;
  return (
    <a class="progress" href={`/answers/${progress.answer}`}>
      <ProgressTag progress={progress} />
    </a>
  );
}

/** A moderator's check of a problem's folder. The server never runs JavaScript, so their browser does. */
import { useEffect, useRef, useState } from "preact/hooks";
import { get, type Problem } from "../api.ts";
import { startJob } from "../runner/client.ts";
import type { Code, Fault, Job } from "../runner/messages.ts";
import { useSession } from "../session.ts";
import { Form, Notice } from "./basics.tsx";
import { FILE_NAMES } from "./code.tsx";

interface Finding {
  part: string;
  sound: boolean;
  text: string;
}

function describe({ message, marks: [mark] }: Fault): string {
  return mark ? `${FILE_NAMES[mark.file]}, line ${mark.line}: ${mark.message}` : message;
}

function starterFinding(fault?: Fault): Omit<Finding, "part"> {
  if (fault?.cause === "wrong-result") return { sound: true, text: "It runs, and leaves the work to the member." };
  return { sound: false, text: fault ? describe(fault) : "It is already a right answer." };
}

export function ProblemCheck({ problem }: { problem: Problem }) {
  const { runner } = useSession();
  const [findings, setFindings] = useState<Finding[]>([]);
  const [step, setStep] = useState("");
  const stop = useRef(() => {});
  useEffect(() => () => stop.current(), []);

  function perform(part: string, job: Job): Promise<Fault | undefined> {
    setStep(part);
    return new Promise((resolve) => {
      stop.current = startJob(runner, job, (report) => {
        if (report.type === "done" || report.type === "failed") resolve(report.type === "failed" ? report : undefined);
      });
    });
  }
  const run = (part: string, code: Code) =>
    perform(part, { kind: "run", problem, code, device: -1, mode: "try", javascript: false });
  const add = (finding: Finding) => setFindings((earlier) => [...earlier, finding]);

  async function check(): Promise<void> {
    setFindings([]);
    const { answers } = await get<{ answers: Record<string, Code> }>(`/problems/${problem.id}/folder`);
    const broken = await perform("problem.js", { kind: "inspect", module: problem.module });
    const text = broken?.message ?? "Its check takes its own solution, and refuses a wrong one and a stored one.";
    add({ part: "problem.js", sound: !broken, text });
    if (!broken) {
      add({ part: "starter/", ...starterFinding(await run("starter/", problem.starter)) });
      for (const [folder, code] of Object.entries(answers)) {
        const fault = await run(`${folder}/`, code);
        add({ part: `${folder}/`, sound: !fault, text: fault ? describe(fault) : "It is right." });
      }
    }
    setStep("");
  }

  const faulty = findings.filter(({ sound }) => !sound).map(({ part }) => part);
  return (
    <Form label="Check the problem" submit={check}>
      <p class="hint">This browser loads problem.js, and runs the starter code and each built-in answer.</p>
      <button type="submit">Check this problem</button>
      <ul class="rows findings">
        {findings.map(({ part, sound, text }) => (
          <li key={part}>
            <span class={`tag ${sound ? "good" : "bad"}`}>{sound ? "sound" : "fault"}</span> <code>{part}</code> {text}
          </li>
        ))}
      </ul>
      {step && <Notice kind="wait">Checking {step}…</Notice>}
      {!step && findings.length > 0 && (
        <Notice kind={faulty.length > 0 ? "bad" : "good"} reveal>
          {faulty.length > 0
            ? `Mend ${faulty.join(" and ")}, then restart the server.`
            : "Nothing is wrong with the folder."}
        </Notice>
      )}
    </Form>
  );
}

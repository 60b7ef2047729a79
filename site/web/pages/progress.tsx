import type { ProblemTitle, Progress, Role } from "../api.ts";
import { MemberLink } from "../components/answers.tsx";
import { Form, Loaded } from "../components/basics.tsx";
import { ProgressLink, stateOf } from "../components/progress.tsx";
import { useResource, useTitle } from "../hooks.ts";

interface Course {
  problems: ProblemTitle[];
  members: { name: string; role: Role; progress: Partial<Record<string, Progress>> }[];
}

/** Text that a spreadsheet would take for a formula, a number, a truth value or a date. It gets an apostrophe. */
const NOT_TEXT = /^([=+\-@\t\r.\d]|(true|false)$|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[-. ]?\d)/i;

async function exportCsv({ problems, members }: Course): Promise<void> {
  const { default: papa } = await import("papaparse");
  const headings = ["Name", "Role", ...problems.flatMap(({ title }) => [title, `${title}: best rank`])];
  const rows = members.map(({ name, role, progress }) => {
    return [name, role, ...problems.flatMap(({ id }) => [stateOf(progress[id]), progress[id]?.rank])];
  });
  // Excel reads a file as UTF-8 only after a byte-order mark.
  const text = `\uFEFF${papa.unparse([headings, ...rows], { escapeFormulae: NOT_TEXT })}\r\n`;
  const href = URL.createObjectURL(new Blob([text], { type: "text/csv" }));
  Object.assign(document.createElement("a"), { href, download: "progress.csv" }).click();
}

function CourseView({ course }: { course: Course }) {
  const { problems, members } = course;
  return (
    <>
      <div class="heading">
        <h1>Progress</h1>
        <Form label="Export" submit={() => exportCsv(course)}>
          <button type="submit">Export CSV</button>
        </Form>
      </div>
      <section class="panel">
        <p class="hint">
          Each member's best answer, and their best rank on any device. Right and wrong are from the member's own last
          run.
        </p>
        <div class="table grid">
          <table aria-label="Progress">
            <thead>
              <tr>
                <th scope="col">Member</th>
                {problems.map(({ id, title }) => (
                  <th key={id} scope="col">
                    <a href={`/problems/${id}`}>{title}</a>
                  </th>
                ))}
              </tr>
            </thead>
            <tbody>
              {members.map(({ name, role, progress }) => (
                <tr key={name}>
                  <th scope="row">
                    <MemberLink name={name} />
                    {role !== "member" && <small>{role}</small>}
                  </th>
                  {problems.map(({ id }) => (
                    <td key={id}>
                      <ProgressLink progress={progress[id]} />
                    </td>
                  ))}
                </tr>
              ))}
            </tbody>
          </table>
        </div>
      </section>
    </>
  );
}

export function ProgressPage() {
  useTitle("Progress");
  return (
    <Loaded from={useResource<Course>("/moderation/progress")}>{(course) => <CourseView course={course} />}</Loaded>
  );
}

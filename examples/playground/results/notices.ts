/** Shows what a kernel prints, and what the checking driver reports of it, as they arrive. */
import type { CheckReport } from "pagecl";
import { element } from "../../frame/dom.ts";
import { panel } from "./panel.ts";

const MOST_PRINTED = 100_000;

/** Listens until the result is disposed of. Of the reports for one line and kind, the first stands for all. */
export function showNotices(parent: HTMLElement): { reports: CheckReport[] } & Disposable {
  const done = new AbortController();
  const printed = element("pre", { id: "printed" });
  const reports: CheckReport[] = [];
  let text = "";

  const print = ({ detail }: CustomEvent<{ text: string }>) => {
    if (text.length > MOST_PRINTED) return;
    if (text === "") parent.prepend(panel("printf", printed));
    text += detail.text;
    printed.textContent =
      text.length > MOST_PRINTED ? `${text.slice(0, MOST_PRINTED)}\n… the rest is not shown.` : text;
  };
  const report = ({ detail }: CustomEvent<CheckReport>) => {
    if (reports.some(({ kind, line }) => kind === detail.kind && line === detail.line)) return;
    reports.push(detail);
    parent.append(
      panel(`Line ${detail.line}: ${detail.message}`, element("pre", { className: "report" }, detail.text)),
    );
  };
  cl.addEventListener("printf", print, { signal: done.signal });
  cl.addEventListener("check", report, { signal: done.signal });
  return { reports, [Symbol.dispose]: () => done.abort() };
}

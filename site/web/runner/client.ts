/** The site's side of the runner: a fresh frame for each job. Removing the frame ends its Worker and its kernels. */
import type { Job, Report } from "./messages.ts";

const START_MS = 30_000;

/** Returns a function that stops the job. */
export function startJob(origin: string, job: Job, report: (report: Report) => void): () => void {
  const frame = document.createElement("iframe");
  const { port1, port2 } = new MessageChannel();
  const stop = () => {
    clearTimeout(silence);
    port1.close();
    frame.remove();
  };
  const receive = (message: Report) => {
    clearTimeout(silence);
    if (message.type === "done" || message.type === "failed") stop();
    report(message);
  };
  const silence = setTimeout(() => {
    const message = `The runner at ${origin} does not answer. That name must lead to this site's server.`;
    receive({ type: "failed", cause: "setup", message, marks: [] });
  }, START_MS);

  port1.onmessage = ({ data }) => receive(data);
  frame.title = "Runner";
  frame.hidden = true;
  frame.sandbox.add("allow-scripts", "allow-same-origin");
  frame.allow = "cross-origin-isolated";
  frame.addEventListener("load", () => frame.contentWindow?.postMessage({ job }, origin, [port2]), { once: true });
  frame.src = `${origin}/`;
  document.body.append(frame);
  return stop;
}

/** The answer's Worker. Its CSP bars the network; the harness takes nothing that it says on trust. */
import { type CL, connect } from "pagecl";
import { kernelMarks, scriptMarks } from "./marks.ts";
import type { Code, WorkerOrder, WorkerReport } from "./messages.ts";
import { isNumberArray, messageOf, scriptUrl } from "./values.ts";

type Solve = (input: object, options: { readonly pieces: number | undefined }) => unknown;

// A loop that prints could otherwise queue messages faster than the harness drops them.
const MOST_PRINTS = 5000;

const connection = connect();
let port: MessagePort;
let cl: CL | undefined;
let answerUrl = "";
let solve: Solve;
let prints = 0;

function tell(report: WorkerReport, transfer: Transferable[] = []): void {
  port.postMessage(report, transfer);
}

function print(text: string): void {
  if (++prints < MOST_PRINTS) tell({ type: "output", text });
  else if (prints === MOST_PRINTS) tell({ type: "output", text: `[The output is cut at ${MOST_PRINTS} prints.]\n` });
}

function spell(value: unknown): string {
  if (isNumberArray(value)) return `[${value.subarray(0, 100).join(", ")}${value.length > 100 ? ", …" : ""}]`;
  if (typeof value !== "object" || value instanceof Error) return String(value);
  try {
    return JSON.stringify(value);
  } catch {
    return String(value);
  }
}

function fail(error: unknown): void {
  // A blocking call returns its status, so an answer that ignores a failed build throws only at a later call.
  const inKernel = [kernelMarks(error), kernelMarks(cl?.lastError)].find((marks) => marks.length > 0);
  const name = error instanceof Error && !/^(Error|CL_|PAGECL_)/.test(error.name) ? `${error.name}: ` : "";
  tell({ type: "failed", message: name + messageOf(error), marks: inKernel ?? scriptMarks(error, answerUrl) });
}

async function load(code: Code, opencl: boolean): Promise<void> {
  if (opencl) {
    cl = await connection;
    cl.addEventListener("printf", ({ detail }) => print(detail.text));
    cl.addEventListener("check", ({ detail: { text, line, column, message } }) => {
      const mark = { file: "kernel", severity: "error", line, column, message } as const;
      tell({ type: "finding", text, mark: line > 0 ? mark : undefined });
    });
  }
  for (const level of ["log", "info", "warn", "error", "debug"] as const) {
    console[level] = (...values: unknown[]) => print(`${values.map(spell).join(" ")}\n`);
  }
  Object.assign(globalThis, { cl, source: code.kernel });
  answerUrl = scriptUrl(code.script);
  ({ solve } = await import(answerUrl));
  if (typeof solve !== "function") throw new Error("answer.js must export a function named solve.");
  tell({ type: "loaded" });
}

async function call(input: object, pieces: number | undefined): Promise<void> {
  let readPieces = false;
  const result = await solve(input, {
    get pieces() {
      readPieces = true;
      return pieces;
    },
  });
  const values = typeof result === "number" || Array.isArray(result) ? new Float64Array([result].flat()) : result;
  if (!isNumberArray(values)) throw new Error(`solve must return an array of numbers, not ${String(result)}.`);
  // The answer may keep its own array for the next call, so only the input's arrays are handed over without a copy.
  const output = Object.values(input).includes(values) ? values : values.slice();
  tell({ type: "result", output, readPieces }, [output.buffer]);
}

addEventListener("message", ({ data, ports: [given] }) => {
  if (data !== "harness" || !given) return;
  port = given;
  port.onmessage = ({ data: order }: MessageEvent<WorkerOrder>) => {
    (order.type === "load" ? load(order.code, order.opencl) : call(order.input, order.pieces)).catch(fail);
  };
});
addEventListener("unhandledrejection", (event) => fail(event.reason));

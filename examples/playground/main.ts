import type { Gpu, Kernel, Program } from "pagecl";
import { byId, element, formatTimes, onFile } from "../frame/dom.ts";
import { example, showStatus, type Verdict } from "../frame/frame.ts";
import { type Argument, type ArgumentForm, createForm, panel } from "./arguments.ts";
import { createEditor } from "./editor.ts";
import sample from "./sample.cl";
import { readSource } from "./source-file.ts";

const SAMPLE_VALUES = { "a Value": "2.5", "y Starts as": "100", "y Expect": "100, 102.5, 105, 107.5" };
const MOST_PRINTED = 100_000;

const editor = createEditor(byId("editor"), sample, () => rerun("edit"));
const picker = byId<HTMLSelectElement>("kernel");
const textIn = (id: string) => byId<HTMLInputElement>(id).value;
/** Forms outlive a build, so that editing the kernel keeps what was typed. */
const forms = new Map<string, ArgumentForm>();

function sizesIn(id: string): number[] {
  const sizes = textIn(id).match(/[^\s,x×[\]]+/g) ?? [];
  if (sizes.length > 3 || !sizes.every((size) => /^[1-9]\d*$/.test(size)) || (id === "global" && sizes.length === 0)) {
    throw new Error(`The ${id} size takes one to three whole numbers, such as 1024 or 32, 32. It is "${textIn(id)}".`);
  }
  return sizes.map(Number);
}

function showForms(kernel: Kernel): ArgumentForm[] {
  const shown = kernel.parameters.map((parameter) => {
    const key = JSON.stringify([picker.value, parameter]);
    const form = forms.get(key) ?? createForm(parameter, editor.text() === sample ? SAMPLE_VALUES : {});
    forms.set(key, form);
    return form;
  });
  const box = byId("arguments");
  // Putting the same fields back would take the focus from the one being typed in.
  const isSame = box.children.length === shown.length && shown.every(({ view }, i) => box.children[i] === view);
  if (!isSame) box.replaceChildren(...shown.map(({ view }) => view));
  return shown;
}

async function launch(gpu: Gpu, kernel: Kernel, shown: ArgumentForm[]): Promise<Verdict> {
  const [global, local] = [sizesIn("global"), sizesIn("local")];
  const workItems = global.reduce((a, b) => a * b);
  const printed = element("pre", { id: "printed" });
  const done = new AbortController();
  let text = "";
  const print = ({ detail }: CustomEvent<{ text: string }>) => {
    if (text.length > MOST_PRINTED) return;
    if (text === "") byId("outputs").prepend(panel("printf", printed));
    text += detail.text;
    printed.textContent =
      text.length > MOST_PRINTED ? `${text.slice(0, MOST_PRINTED)}\n… the rest is not shown.` : text;
  };
  cl.addEventListener("printf", print, { signal: done.signal });

  const values: Argument[] = [];
  try {
    const { result: outputs, ...times } = await gpu.time(async () => {
      for (const form of shown) values.push(form.make(gpu, workItems));
      kernel({ global, local: local.length > 0 ? local : undefined }, ...values.map(({ value }) => value));
      return Promise.all(values.flatMap(({ read }) => read?.() ?? []));
    });
    byId("outputs").append(...outputs.map(({ view }) => view));
    const mismatch = outputs.find((output) => output.mismatch)?.mismatch;
    const checked = outputs.reduce((sum, output) => sum + output.checked, 0);
    const expected = checked > 0 ? `, and got the ${checked} expected value${checked > 1 ? "s" : ""}` : "";
    const outcome = `Ran a range of ${global.join(" × ")}${expected}.`;
    return { ok: !mismatch, message: `${mismatch ?? outcome} ${formatTimes(times)}` };
  } finally {
    done.abort();
    for (const value of values) value.dispose?.();
  }
}

const rerun = example(async (gpu) => {
  let built: { key: string; program: Program } | undefined;

  async function build(): Promise<Program> {
    const [source, options] = [editor.text(), textIn("options")];
    const key = JSON.stringify([source, options]);
    if (built?.key === key) return built.program;
    const program = await gpu.build(source, { options });
    built?.program.dispose();
    built = { key, program };
    return program;
  }

  return async (cause) => {
    editor.settle();
    byId("outputs").replaceChildren();
    const { kernels, diagnostics, log } = await build();
    if (diagnostics.length > 0) byId("outputs").append(panel("Warnings", element("pre", {}, log)));
    const chosen = picker.value;
    picker.replaceChildren(
      ...Object.keys(kernels).map((name) => element("option", { selected: name === chosen }, name)),
    );
    const kernel = kernels[picker.value];
    if (!kernel) return { ok: false, message: "The source has no kernel. One starts with `kernel void`." };
    const shown = showForms(kernel);
    // An edit only builds: the arguments may not suit the new code yet.
    return cause === "run"
      ? launch(gpu, kernel, shown)
      : { ok: true, message: "Built. Fill in the arguments and press Run." };
  };
});

picker.addEventListener("change", () => rerun("edit"));
byId("options").addEventListener("change", () => rerun("edit"));
onFile("file", async (file) => {
  try {
    editor.replace(await readSource(file));
    rerun("edit");
  } catch (error) {
    showStatus("failed", `✗ ${(error as Error).message}`);
  }
});

/** Shows the forms of a kernel's arguments. */
import { byId, element, onChosen } from "../frame/dom.ts";
import type { Form } from "./arguments.ts";

export interface FormStore {
  get(name: string): string | undefined;
  set(name: string, text: string): void;
  /** Adds a data file to the project, and tells whether that worked. */
  addData(file: File): Promise<boolean>;
}

let shown = "";

export function onTyped(input: HTMLInputElement, listener: (text: string) => void): void {
  for (const type of ["input", "change"]) input.addEventListener(type, () => listener(input.value));
}

function formView({ parameter, fields }: Form, store: FormStore): HTMLElement {
  const legend = element("legend", {}, `${parameter.type} ${parameter.name}`);
  const fileTakers: HTMLInputElement[] = [];
  const labels = fields.map(({ name, label, initial, placeholder, takesFile }) => {
    const input = element("input", { name, value: store.get(name) ?? initial, placeholder, spellcheck: false });
    onTyped(input, (text) => store.set(name, text));
    if (takesFile) fileTakers.push(input);
    return element("label", {}, label, input);
  });
  if (fileTakers.length > 0) {
    const chooser = element("input", {
      type: "file",
      name: `${parameter.name} File`,
      accept: ".csv,.tsv,.npy,image/*",
    });
    onChosen(chooser, async ([file]) => {
      if (!file || !(await store.addData(file))) return;
      for (const input of fileTakers) {
        input.value = file.name;
        store.set(input.name, file.name);
      }
    });
    legend.append(element("label", { className: "file" }, "From a file…", chooser));
  }
  return element("fieldset", {}, legend, ...labels);
}

/** `owner` names what the store belongs to. Making the same fields anew would take the focus from one being typed in. */
export function showForms(owner: string, forms: Form[], store: FormStore): void {
  const description = JSON.stringify([owner, forms]);
  if (description !== shown) byId("arguments").replaceChildren(...forms.map((form) => formView(form, store)));
  shown = description;
}

export function clearForms(): void {
  shown = "";
  byId("arguments").replaceChildren();
  byId("kernel").replaceChildren();
}

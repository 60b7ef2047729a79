/** Shows the forms of a kernel's arguments. */
import { byId, element, onChosen } from "../frame/dom.ts";
import type { Field } from "./arguments.ts";
import { fieldKey, mainFile, type Project } from "./project/project.ts";

export interface FormView {
  /** The parameter's name, and its type where that is known. */
  parameter: { name: string; type?: string };
  fields: Field[];
}

export interface FormOwner {
  project: Project;
  change(): void;
  /** Adds a data file to the project, and tells whether that worked. */
  offerData(file: File): Promise<boolean>;
}

export function onTyped(input: HTMLInputElement, listener: (text: string) => void): void {
  for (const type of ["input", "change"]) input.addEventListener(type, () => listener(input.value));
}

export class Forms {
  private shown = "";
  private kernel = "";

  constructor(private readonly owner: FormOwner) {}

  /** What the user has put in a field of that kernel, if anything. */
  typed(kernel: string, field: string): string | undefined {
    return mainFile(this.owner.project).fields[fieldKey(kernel, field)];
  }

  /** Making the same fields anew would take the focus from one that is being typed in. */
  show(kernel: string, forms: FormView[]): void {
    const description = JSON.stringify([kernel, forms]);
    if (description !== this.shown) byId("arguments").replaceChildren(...forms.map((form) => this.viewOf(form)));
    this.shown = description;
    this.kernel = kernel;
    this.refresh();
  }

  /** Only a build tells a kernel's parameters. Until then, this shows the fields that the project has filled in. */
  showUnbuilt(): void {
    const { project } = this.owner;
    const keys = Object.keys(mainFile(project).fields);
    const kernels = [...new Set(keys.map((key) => key.split(" ", 1)[0] ?? ""))];
    const kernel = kernels.find((name) => name === project.kernel) ?? kernels.at(-1) ?? "";
    const names = keys.filter((key) => key.startsWith(`${kernel} `)).map((key) => key.slice(kernel.length + 1));
    const byParameter = Map.groupBy(names, (name) => name.split(/[ .]/, 1)[0] ?? "");
    const forms = [...byParameter].map(([parameter, fields]) => ({
      parameter: { name: parameter },
      fields: fields.map((name) => ({ name, label: name.slice(parameter.length + 1), initial: "", placeholder: "" })),
    }));
    byId("kernel").replaceChildren(element("option", {}, kernel));
    this.show(kernel, forms);
  }

  clear(): void {
    this.show("", []);
    byId("kernel").replaceChildren();
  }

  /** For when the project's fields have changed other than by typing in them. */
  refresh(): void {
    for (const input of byId("arguments").querySelectorAll<HTMLInputElement>("input:not([type=file])")) {
      const text = this.typed(this.kernel, input.name) ?? input.defaultValue;
      if (input.value !== text) input.value = text;
    }
  }

  private set(field: string, text: string): void {
    if (this.typed(this.kernel, field) === text) return;
    mainFile(this.owner.project).fields[fieldKey(this.kernel, field)] = text;
    this.owner.change();
  }

  private viewOf({ parameter, fields }: FormView): HTMLElement {
    const legend = element("legend", {}, `${parameter.type ?? ""} ${parameter.name}`.trim());
    const labels = fields.map(({ name, label, initial, placeholder }) => {
      const input = element("input", { name, defaultValue: initial, placeholder, spellcheck: false });
      onTyped(input, (text) => this.set(name, text));
      return element("label", {}, label, input);
    });
    const fileTakers = fields.filter(({ takesFile }) => takesFile);
    if (fileTakers.length > 0) {
      const accept = ".csv,.tsv,.txt,.dat,.npy,image/*";
      const chooser = element("input", { type: "file", name: `${parameter.name} File`, accept });
      onChosen(chooser, async ([file]) => {
        if (!file || !(await this.owner.offerData(file))) return;
        for (const { name } of fileTakers) this.set(name, file.name);
        this.refresh();
      });
      legend.append(element("label", { className: "file" }, "From a file…", chooser));
    }
    return element("fieldset", {}, legend, ...labels);
  }
}

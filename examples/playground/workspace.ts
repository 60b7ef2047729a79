/** The open project on the page: its tabs, data files and settings. Each change is saved at once. */
import type { Diagnostic } from "pagecl";
import { byId, element, formatCount } from "../frame/dom.ts";
import { showError } from "../frame/status.ts";
import type { Dataset } from "./data/dataset.ts";
import { datasetOf, isDataFile, MOST_DATA_MIB, readText, requireSize } from "./data/files.ts";
import { FileEditors } from "./editor.ts";
import { clearForms, onTyped } from "./forms.ts";
import { leaveSample, likelyMain, mainFile, type Project, type SourceFile } from "./project/project.ts";
import { saveProject } from "./project/storage.ts";
import { button } from "./results/panel.ts";

const PAUSE_MS = 700;
const SETTINGS = ["global", "local", "options"] as const;

function describe({ shape, rows, names, isPicture }: Dataset): string {
  if (names.length === 0 || isPicture) return shape.map(formatCount).join(" × ");
  return `${formatCount(rows)} rows of ${names.slice(0, 8).join(", ")}${names.length > 8 ? ", …" : ""}`;
}

export class Workspace {
  /** Counts the times that fields have changed other than by typing in them. */
  formsVersion = 0;
  private readonly editor = new FileEditors(byId("editor"), () => this.edited());
  private diagnostics: readonly Diagnostic[] = [];
  private pause: number | undefined;

  /** `rebuild` is called when the program has changed and the typing pauses. */
  constructor(
    public project: Project,
    private readonly rebuild: () => void,
  ) {
    for (const name of SETTINGS) onTyped(byId(name), (text) => this.change({ [name]: text }));
    byId("options").addEventListener("change", rebuild);
    for (const name of ["kernel", "main"] as const) {
      byId(name).addEventListener("change", () => {
        this.change({ [name]: byId<HTMLSelectElement>(name).value });
        rebuild();
      });
    }
    byId("add-file").addEventListener("click", () => this.addEmptyFile());
    byId("remove-file").addEventListener("click", () => this.removeFile());
    byId("file-name").addEventListener("change", () => this.rename(byId<HTMLInputElement>("file-name").value.trim()));
    this.open(project);
  }

  open(project: Project): void {
    this.project = project;
    this.diagnostics = [];
    this.settle();
    clearForms();
    for (const name of SETTINGS) byId<HTMLInputElement>(name).value = project[name];
    this.showFile(mainFile(project));
    this.showData();
  }

  change(fields: Partial<Project> = {}): void {
    Object.assign(this.project, fields);
    byId("link-row").hidden = true;
    saveProject(this.project).then(
      () => byId("unsaved").replaceChildren(),
      (error) =>
        byId("unsaved").replaceChildren(`This browser did not save the project (${error}). Export it to keep it.`),
    );
  }

  /** Drops a pending `rebuild`, for when the text has been used already. */
  settle(): void {
    clearTimeout(this.pause);
  }

  mark(diagnostics: readonly Diagnostic[]): void {
    this.diagnostics = diagnostics;
    const { file } = this.editor;
    const name = file === mainFile(this.project) ? "source" : file?.name;
    this.editor.mark(diagnostics.filter((diagnostic) => diagnostic.file === name));
  }

  /** Nothing is added unless every file can be read. A file replaces the one of its name. */
  async addFiles(given: File[]): Promise<void> {
    const read = async (file: File) => ({ name: file.name, text: await readText(file), fields: {} });
    const sources = await Promise.all(given.filter(({ name }) => !isDataFile(name)).map(read));
    await this.addData(given.filter(({ name }) => isDataFile(name)));
    const { project } = this;
    const main = likelyMain(sources, [...sources, ...project.files]);
    if (main && project.isSample) project.files = project.files.filter(({ name }) => name !== project.main);
    if (main) Object.assign(project, { main: main.name, isSample: false });
    for (const source of sources) {
      const old = project.files.find(({ name }) => name === source.name);
      if (old) this.editor.show(old);
      if (old) old.text = source.text;
      else project.files.push(source);
    }
    this.formsVersion++;
    const shown = project.files.find(({ name }) => name === (main ?? sources[0])?.name);
    if (shown) this.showFile(shown);
    this.change();
    this.settle();
    this.rebuild();
  }

  async addData(given: File[]): Promise<void> {
    if (given.length === 0) return;
    for (const file of given) {
      if (!isDataFile(file.name)) throw new Error(`${file.name} is not a .csv, .tsv, .npy or picture file.`);
      requireSize(file, MOST_DATA_MIB);
    }
    // A chosen file is only a handle, which fails once the file has changed on disk.
    const copies = await Promise.all(given.map(async (file) => new File([await file.arrayBuffer()], file.name)));
    await Promise.all(copies.map(datasetOf));
    const data = [...this.project.data.filter(({ name }) => !copies.some((copy) => copy.name === name)), ...copies];
    if (data.reduce((sum, { size }) => sum + size, 0) > MOST_DATA_MIB * 2 ** 20) {
      throw new Error(`A project holds at most ${MOST_DATA_MIB} MiB of data files. Remove one first.`);
    }
    this.change({ data });
    this.showData();
  }

  private edited(): void {
    if (this.editor.file === mainFile(this.project) && leaveSample(this.project)) this.formsVersion++;
    this.change();
    this.settle();
    this.pause = window.setTimeout(this.rebuild, PAUSE_MS);
  }

  private showFile(shown: SourceFile): void {
    const { files, main } = this.project;
    this.editor.show(shown);
    this.editor.keepOnly(files);
    this.mark(this.diagnostics);
    const hadFocus = byId("tabs").contains(document.activeElement);
    const tabs = files.map((file) =>
      Object.assign(
        button(file.name, () => this.showFile(file)),
        { ariaPressed: `${file === shown}` },
      ),
    );
    byId("tabs").replaceChildren(...tabs);
    if (hadFocus) tabs[files.indexOf(shown)]?.focus();
    byId("main").replaceChildren(
      ...files.map(({ name }) => element("option", { value: name, selected: name === main }, name)),
    );
    byId<HTMLInputElement>("file-name").value = shown.name;
    byId<HTMLButtonElement>("remove-file").disabled = files.length === 1;
  }

  private showData(): void {
    const chips = this.project.data.map((file) => {
      const size = element("span", { className: "note" });
      const remove = button("×", () => {
        this.change({ data: this.project.data.filter((other) => other !== file) });
        this.showData();
      });
      remove.ariaLabel = `Remove ${file.name}`;
      // A stranger's files are not even parsed until Run.
      if (!this.project.isUnreviewed) {
        datasetOf(file).then(
          (dataset) => size.append(describe(dataset)),
          () => size.append("cannot be read"),
        );
      }
      return element("li", {}, element("code", {}, file.name), size, remove);
    });
    byId("data").replaceChildren(...chips);
  }

  private addEmptyFile(): void {
    const { files } = this.project;
    let name = "header.h";
    for (let count = 2; files.some((file) => file.name === name); count++) name = `header${count}.h`;
    const file = { name, text: "", fields: {} };
    this.change({ files: [...files, file] });
    this.showFile(file);
    byId<HTMLInputElement>("file-name").select();
  }

  private removeFile(): void {
    const { file } = this.editor;
    if (!file || (file.text.trim() !== "" && !confirm(`Remove ${file.name} from this project?`))) return;
    if (file === mainFile(this.project)) leaveSample(this.project);
    this.project.files = this.project.files.filter((other) => other !== file);
    this.change({ main: mainFile(this.project).name });
    this.showFile(mainFile(this.project));
    this.rebuild();
  }

  private rename(name: string): void {
    const { file } = this.editor;
    if (!file) return;
    if (name === "" || this.project.files.some((other) => other !== file && other.name === name)) {
      showError(name === "" ? "A file needs a name." : `The project already has a file named ${name}.`);
    } else {
      const main = mainFile(this.project);
      file.name = name;
      this.change({ main: main.name });
      this.rebuild();
    }
    this.showFile(file);
  }
}

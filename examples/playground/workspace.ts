/** The open project on the page: its tabs, data files and settings. Each change is saved at once. */
import type { Diagnostic } from "pagecl";
import { byId, element } from "../frame/dom.ts";
import { showError } from "../frame/status.ts";
import { cardFor } from "./data/cards.ts";
import { datasetOf, isDataFile, MOST_DATA_MIB, readText, requireSize } from "./data/files.ts";
import { FileEditors } from "./editor.ts";
import { Forms, onTyped } from "./forms.ts";
import { isData, likelyMain, missingPath, replacedBy } from "./project/dropped.ts";
import { showProjects } from "./project/menu.ts";
import { leaveSample, mainFile, type Project, type SourceFile } from "./project/project.ts";
import { followOtherTabs, noteOpen, saveProject } from "./project/storage.ts";
import { button } from "./results/panel.ts";

const PAUSE_MS = 700;
const SETTINGS = ["global", "local", "options"] as const;

const FORKED =
  "Another tab changed this project at the same time. Both versions are kept, and the menu above lists the other one.";

export interface Listeners {
  /** The program has changed, and the typing has paused. */
  rebuild(): void;
  /** Something that a run depends on has changed. */
  outdate(): void;
}

export class Workspace {
  readonly forms: Forms = new Forms(this);
  private readonly editor = new FileEditors(byId("editor"), () => this.edited());
  private diagnostics: readonly Diagnostic[] = [];
  private pause: number | undefined;

  constructor(
    public project: Project,
    private readonly listeners: Listeners,
  ) {
    const { rebuild } = listeners;
    for (const name of SETTINGS)
      onTyped(byId(name), (text) => text === this.project[name] || this.change({ [name]: text }));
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
    followOtherTabs(
      () => this.project,
      (newer) => this.follow(newer),
    );
    this.open(project);
  }

  open(project: Project): void {
    this.project = project;
    this.diagnostics = [];
    this.settle();
    noteOpen(project);
    byId("notice").replaceChildren();
    byId("link-row").hidden = true;
    if (project.isUnreviewed) this.forms.showUnbuilt();
    else this.forms.clear();
    this.showSettings();
    this.showFile(mainFile(project));
    this.showData();
  }

  change(fields: Partial<Project> = {}): void {
    Object.assign(this.project, fields);
    byId("link-row").hidden = true;
    this.listeners.outdate();
    this.save();
  }

  /** The user has chosen to build or run a project that came from elsewhere. */
  noteReviewed(): void {
    if (!this.project.isUnreviewed) return;
    this.project.isUnreviewed = false;
    this.save();
    this.showSettings();
    this.showData();
  }

  /** Drops a pending rebuild, for when the text has been used already. */
  settle(): void {
    clearTimeout(this.pause);
  }

  /** The compiler and the checker call the file that is built "source". */
  nameOf(reported: string): string {
    return reported === "source" ? this.project.main : reported;
  }

  /** Underlines each fault, and marks the tab of each file that has an error. */
  mark(diagnostics: readonly Diagnostic[]): void {
    this.diagnostics = diagnostics;
    const within = (name?: string | null) => diagnostics.filter(({ file }) => this.nameOf(file) === name);
    this.editor.mark(within(this.editor.file?.name));
    for (const tab of byId("tabs").children) {
      tab.classList.toggle(
        "faulty",
        within(tab.textContent).some(({ severity }) => severity === "error"),
      );
    }
  }

  /** Nothing is added unless every file can be read. A file replaces the one that it is a new version of. */
  async addFiles(given: File[]): Promise<void> {
    const { project } = this;
    const read = async (file: File): Promise<SourceFile> => ({
      name: file.name,
      text: await readText(file),
      fields: {},
    });
    const sources = await Promise.all(given.filter(({ name }) => !isDataFile(name)).map(read));
    const data: File[] = [];
    for (const file of given.filter(({ name }) => isDataFile(name))) {
      if (await isData(file, [...project.files, ...sources])) data.push(file);
      else sources.push(await read(file));
    }
    const places = sources.map((source) => {
      const path = missingPath(source.name, [...project.files, ...sources]);
      return { source, path, old: path ? undefined : replacedBy(source.name, project.files, this.editor.file) };
    });
    await this.addData(data);

    const added = places.map(({ source, path, old }) => {
      if (!old) return { ...source, name: path ?? source.name, droppedAs: source.name };
      // The file's editor must have seen the old text, for undo to bring it back.
      this.editor.show(old);
      return Object.assign(old, { text: source.text });
    });
    const main = likelyMain(added, [...added, ...project.files]);
    if (main && project.isSample) {
      const sample = mainFile(project);
      sample.fields = {};
      project.files = project.files.filter((file) => file !== sample || added.includes(file));
    }
    project.files = [...new Set([...project.files, ...added])];
    if (main) Object.assign(project, { main: main.name, isSample: false });
    this.showFile(main ?? added[0] ?? this.editor.file ?? mainFile(project));
    this.change();
    this.settle();
    this.listeners.rebuild();
  }

  async offerData(file: File): Promise<boolean> {
    try {
      await this.addData([file]);
      return true;
    } catch (error) {
      showError(error);
      return false;
    }
  }

  private async addData(given: File[]): Promise<void> {
    if (given.length === 0) return;
    for (const file of given) {
      if (!isDataFile(file.name))
        throw new Error(`${file.name} is not a .csv, .tsv, .txt, .dat, .npy or picture file.`);
      requireSize(file, MOST_DATA_MIB);
    }
    // A chosen file is only a handle, which fails once the file has changed on disk.
    const copies = await Promise.all(given.map(async (file) => new File([await file.arrayBuffer()], file.name)));
    await Promise.all(copies.map((copy) => datasetOf(copy)));
    const data = [...this.project.data.filter(({ name }) => !copies.some((copy) => copy.name === name)), ...copies];
    if (data.reduce((sum, { size }) => sum + size, 0) > MOST_DATA_MIB * 2 ** 20) {
      throw new Error(`A project holds at most ${MOST_DATA_MIB} MiB of data files. Remove one first.`);
    }
    // What the user said of a file need not be true of the file that replaces it.
    for (const { name } of copies) delete this.project.readings[name];
    this.change({ data });
    this.showData();
  }

  private async save(): Promise<void> {
    const { project } = this;
    const notice = byId("notice");
    try {
      const { isForked } = await saveProject(project);
      if (project !== this.project) return;
      if (notice.textContent !== FORKED) notice.textContent = isForked ? FORKED : "";
      noteOpen(project);
      if (isForked) await showProjects(project);
    } catch (error) {
      notice.textContent = `This browser did not save the project (${error}). Export it to keep it.`;
    }
  }

  /** Takes another tab's version. Each file keeps its editor, so that undo still works. */
  private follow(newer: Project): void {
    const { project } = this;
    const program = ({ files, main, kernel, options }: Project) =>
      JSON.stringify([files.map(({ name, text }) => [name, text]), main, kernel, options]);
    const data = ({ readings, isUnreviewed }: Project) => JSON.stringify([readings, isUnreviewed]);
    const isSameProgram = program(newer) === program(project);
    const isSameData = newer.data === project.data && data(newer) === data(project);
    const files = newer.files.map((file) =>
      Object.assign(project.files.find(({ name }) => name === file.name) ?? {}, file),
    );
    Object.assign(project, newer, { files });
    byId("link-row").hidden = true;
    this.listeners.outdate();
    this.showSettings();
    this.showFile(files.find((file) => file === this.editor.file) ?? mainFile(project));
    this.forms.refresh();
    if (!isSameData) this.showData();
    if (!isSameProgram) this.rebuildSoon();
  }

  private edited(): void {
    if (this.editor.file === mainFile(this.project)) leaveSample(this.project);
    this.forms.refresh();
    this.change();
    this.rebuildSoon();
  }

  private rebuildSoon(): void {
    this.settle();
    this.pause = window.setTimeout(this.listeners.rebuild, PAUSE_MS);
  }

  private showSettings(): void {
    for (const name of SETTINGS) byId<HTMLInputElement>(name).value = this.project[name];
    byId("unbuilt").hidden = !this.project.isUnreviewed;
  }

  private showFile(shown: SourceFile): void {
    const { files, main } = this.project;
    this.editor.show(shown);
    this.editor.keepOnly(files);
    const hadFocus = byId("tabs").contains(document.activeElement);
    const tabs = files.map((file) =>
      Object.assign(
        button(file.name, () => this.showFile(file)),
        { ariaPressed: `${file === shown}` },
      ),
    );
    byId("tabs").replaceChildren(...tabs);
    this.mark(this.diagnostics);
    if (hadFocus) tabs[files.indexOf(shown)]?.focus();
    byId("main").replaceChildren(
      ...files.map(({ name }) => element("option", { value: name, selected: name === main }, name)),
    );
    byId<HTMLInputElement>("file-name").value = shown.name;
    byId<HTMLButtonElement>("remove-file").disabled = files.length === 1;
  }

  private showData(): void {
    const { data, readings, isUnreviewed } = this.project;
    const cards = data.map((file) => {
      const change = (fields: Partial<Project>) => {
        this.change(fields);
        this.showData();
      };
      // A stranger's files are not even parsed until the user has chosen to build.
      return cardFor(file, readings[file.name], !isUnreviewed, {
        answer: (reading) => change({ readings: { ...readings, [file.name]: reading } }),
        remove: () => change({ data: data.filter((other) => other !== file) }),
      });
    });
    byId("data").replaceChildren(...cards);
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
    this.listeners.rebuild();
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
      this.listeners.rebuild();
    }
    this.showFile(file);
  }
}

/** The files that the visitor gives the program, and those that it gives back. */
import { byId, element } from "./dom.ts";
import type { NamedFile } from "./messages.ts";

/** A dropped file also has its entry, which gives the file as it is now. */
const inputs = new Map<string, { content: Blob; entry?: FileSystemFileEntry }>();

const sizeOf = ({ size }: Blob): string => ` (${size.toLocaleString("en")} ${size === 1 ? "byte" : "bytes"})`;

function showInputs(): void {
  const items = [...inputs].map(([path, { content }]) => {
    const onclick = () => inputs.delete(path) && showInputs();
    return element("li", {}, path, sizeOf(content), element("button", { onclick, ariaLabel: `Remove ${path}` }, "×"));
  });
  byId("inputs").replaceChildren(...items);
}

function add(files: Iterable<File>): void {
  for (const file of files) inputs.set(file.webkitRelativePath || file.name, { content: file });
  showInputs();
}

const fileOf = (entry: FileSystemFileEntry): Promise<File> =>
  new Promise((resolve, reject) => entry.file(resolve, reject));

async function addEntry(entry: FileSystemEntry): Promise<void> {
  if (entry.isFile) {
    const file = entry as FileSystemFileEntry;
    inputs.set(entry.fullPath.slice(1), { content: await fileOf(file), entry: file });
    return;
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const readSome = () => new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
  for (let some = await readSome(); some.length > 0; some = await readSome()) await Promise.all(some.map(addEntry));
}

/** A picture that is dragged from another page is a file with no entry. */
async function addDropped(item: DataTransferItem): Promise<void> {
  const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
  if (entry) await addEntry(entry);
  add(file && !entry ? [file] : []);
}

export function acceptInputs(onFailure: (message: string) => void): void {
  for (const id of ["files", "folder"]) {
    const picker = byId<HTMLInputElement>(id);
    byId(`add-${id}`).onclick = () => picker.click();
    picker.onchange = () => {
      add(picker.files ?? []);
      // Otherwise choosing the same file again, after an edit, would be no change.
      picker.value = "";
    };
  }
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    for (const item of event.dataTransfer.items) {
      const name = item.getAsFile()?.name;
      addDropped(item).catch(({ message }: Error) => onFailure(`${name} could not be added. ${message}`));
    }
  });
}

/** A file that has gone is passed on as it was, for the program's Worker to report when it cannot read it. */
export async function inputFiles(): Promise<NamedFile[]> {
  for (const input of inputs.values())
    if (input.entry) input.content = await fileOf(input.entry).catch(() => input.content);
  showInputs();
  return [...inputs].map(([path, { content }]) => ({ path, content }));
}

export function offerFiles(files: NamedFile[]): void {
  const list = byId("written");
  for (const { href } of list.querySelectorAll("a")) URL.revokeObjectURL(href);
  list.replaceChildren();
  for (const { path, content } of files) {
    const link = element("a", { href: URL.createObjectURL(content), download: path.split("/").at(-1) }, path);
    list.append(element("li", {}, link, sizeOf(content)));
  }
}

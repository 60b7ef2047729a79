/** The files that the visitor gives the program, and those that it gives back. */
import { byId, element } from "./dom.ts";
import type { NamedFile } from "./messages.ts";

const inputs = new Map<string, Blob>();

const sizeOf = ({ size }: Blob): string => ` (${size.toLocaleString("en")} ${size === 1 ? "byte" : "bytes"})`;

function showInputs(): void {
  const items = [...inputs].map(([path, content]) => {
    const onclick = () => inputs.delete(path) && showInputs();
    return element("li", {}, path, sizeOf(content), element("button", { onclick, ariaLabel: `Remove ${path}` }, "×"));
  });
  byId("inputs").replaceChildren(...items);
}

function add(files: Iterable<File>): void {
  for (const file of files) inputs.set(file.webkitRelativePath || file.name, file);
  showInputs();
}

export function acceptInputs(): void {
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
    add(event.dataTransfer.files);
  });
}

export function inputFiles(): NamedFile[] {
  return [...inputs].map(([path, content]) => ({ path, content }));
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

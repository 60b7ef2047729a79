/** Finds the files that a kernel includes in Emscripten's file system, to pass as headers. The host reads no files. */
import { optionsIn } from "../../../protocol/option-words.ts";
import { decode } from "./heap.ts";
import { runtime } from "./runtime.ts";

const FOLDER_OPTION = /^"?-I\s*(.+)$/s;
const INCLUDE = /^[ \t\uFEFF]*#[ \t]*include\b[ \t]*(?:"([^"\n]+)"|<([^>\n]+)>|(\w))/gm;
const FILE_NAME = /[\w+./-]{1,200}\.\w+/g;

/** Takes the `-I` options out. */
export function takeFolders(options: string): { folders: string[]; rest: string } {
  const all = optionsIn(options);
  const folders = all.flatMap((option) => FOLDER_OPTION.exec(option)?.[1]?.replaceAll('"', "") ?? []);
  const kept = all.filter((option) => !FOLDER_OPTION.test(option));
  return { folders, rest: folders.length > 0 ? kept.join(" ") : options };
}

/** The path of `name` as seen from `folder`, without `.`, and with `..` only at its start. */
function resolve(folder: string, name: string): string {
  const whole = name.startsWith("/") || !folder ? name : `${folder}/${name}`;
  const parts: string[] = [];
  for (const part of whole.split("/")) {
    if (part === ".." && parts.length > 0 && parts.at(-1) !== "..") parts.pop();
    else if (part !== "" && part !== ".") parts.push(part);
  }
  return (whole.startsWith("/") ? "/" : "") + parts.join("/");
}

const folderOf = (path: string): string => path.slice(0, path.lastIndexOf("/") + 1);

function read(path: string): string | undefined {
  try {
    // Reading a device, such as the standard input, would have effects.
    const text = path.startsWith("/dev/") ? undefined : runtime.files && decode(runtime.files.readFile(path));
    return text?.includes("\0") ? undefined : text;
  } catch {
    return undefined;
  }
}

/** Without running the preprocessor, a name that comes from a macro may be any that the text or the options spell. */
function namesIn(text: string, spelled: () => string): string[] {
  const found = [...text.matchAll(INCLUDE)];
  const names = found.flatMap(([, quoted, angled]) => quoted ?? angled ?? []);
  return found.length === names.length ? names : [...names, ...(spelled().match(FILE_NAME) ?? [])];
}

/**
 * Returns the texts by the names that the host looks for: a file in the folder of its includer is named by its path
 * from the includer's name, and any other file as the `#include` spells it. A file that is not found is left for the
 * compiler to report, since an `#if` may skip it. `passed` holds the headers that the program has given itself, which
 * come first.
 */
export function findHeaders(
  source: string,
  passed: Map<string, string>,
  folders: string[],
  options: string,
): Map<string, string> {
  const known = new Set([...passed.keys()].map((name) => resolve("", name)));
  const found = new Map<string, string>();
  const files: { name: string; text: string; path?: string }[] = [
    { name: "", text: source },
    ...[...passed].map(([name, text]) => ({ name, text })),
  ];
  const spelled = (): string => [options, ...files.map(({ text }) => text)].join("\n");
  for (const file of files) {
    for (const spelling of new Set(namesIn(file.text, spelled))) {
      const beside =
        file.path === undefined
          ? []
          : [[resolve(folderOf(file.name), spelling), resolve(folderOf(file.path), spelling)]];
      const elsewhere = [...folders, ""].map((folder) => [resolve("", spelling), resolve(folder, spelling)]);
      for (const [name, path] of [...beside, ...elsewhere] as [string, string][]) {
        if (known.has(name)) break;
        const text = read(path);
        if (text === undefined) continue;
        known.add(name);
        found.set(name, text);
        files.push({ name, text, path });
        break;
      }
    }
  }
  return found;
}

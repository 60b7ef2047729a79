/** Where the text files that are dropped on a project belong in it. */
import { isDataFile } from "../data/files.ts";
import type { SourceFile } from "./project.ts";

const baseName = (path: string) => path.slice(path.lastIndexOf("/") + 1);

function includedNames(files: SourceFile[]): string[] {
  return files.flatMap(({ text }) => [...text.matchAll(/#\s*include\s*["<]([^">\n]*)/g)].map(([, name = ""]) => name));
}

/** A .txt or .dat file is a table, unless it holds code or the project includes it. */
export async function isData(file: File, files: SourceFile[]): Promise<boolean> {
  if (!/\.(txt|dat)$/i.test(file.name)) return isDataFile(file.name);
  const isIncluded = includedNames(files).some((name) => baseName(name) === file.name);
  return !isIncluded && !/[{}]|#(define|include|pragma)\b/.test(await file.slice(0, 2 ** 16).text());
}

/**
 * A dropped file has no folder, and its tab may have been renamed to what an `#include` asks for. It still replaces that
 * tab's text. Of several such tabs, it replaces the one that is `shown`.
 */
export function replacedBy(dropped: string, files: SourceFile[], shown?: SourceFile): SourceFile | undefined {
  const included = includedNames(files).map(baseName);
  const matches = files.filter(
    ({ name, droppedAs }) => baseName(name) === dropped || (droppedAs === dropped && included.includes(baseName(name))),
  );
  if (matches.length < 2) return matches[0];
  if (shown && matches.includes(shown)) return shown;
  const names = matches.map(({ name }) => name).join(" or ");
  throw new Error(`${dropped} could replace ${names}. Open the tab that it is for, and drop it again.`);
}

/** A new file takes the path by which the project includes it, if the project has no file there yet. */
export function missingPath(dropped: string, files: SourceFile[]): string | undefined {
  const isMissing = (path: string) => !files.some(({ name }) => `/${name}`.endsWith(`/${path}`));
  const paths = includedNames(files).filter((path) => path.endsWith(`/${dropped}`) && !/(^|\/)\.{0,2}\//.test(path));
  return paths.find(isMissing);
}

/** Of files that came together, the one to build: it has a kernel, and no other includes it. */
export function likelyMain(added: SourceFile[], all: SourceFile[]): SourceFile | undefined {
  const included = includedNames(all);
  return added.find(
    ({ name, text }) => !/\.(h|clh)$/i.test(name) && /\b(__)?kernel\b/.test(text) && !included.includes(name),
  );
}

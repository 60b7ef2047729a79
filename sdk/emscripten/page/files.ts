/** The program's files, in Emscripten's file system. */
import type { NamedFile } from "./messages.ts";

export interface FileSystem {
  readdir(path: string): string[];
  lstat(path: string): { mode: number; mtime: Date };
  isDir(mode: number): boolean;
  isFile(mode: number): boolean;
  mkdirTree(path: string): void;
  symlink(target: string, path: string): void;
  readFile(path: string): Uint8Array<ArrayBuffer>;
  writeFile(path: string, bytes: Uint8Array, options: { canOwn: boolean }): void;
  makedev(major: number, minor: number): number;
  registerDevice(device: number, operations: DeviceOperations): void;
}

interface DeviceOperations {
  open(stream: { seekable: boolean }): void;
  write(stream: unknown, heap: Int8Array, offset: number, length: number): number;
}

const NOT_FILES = [".", "..", "/dev", "/proc"];

/** Each regular file's path, and when it was last written. */
function* walk(fs: FileSystem, folder = ""): Generator<[string, number]> {
  for (const name of fs.readdir(`${folder}/`)) {
    const path = `${folder}/${name}`;
    if (NOT_FILES.includes(name) || NOT_FILES.includes(path)) continue;
    const { mode, mtime } = fs.lstat(path);
    if (fs.isDir(mode)) yield* walk(fs, path);
    else if (fs.isFile(mode)) yield [path, mtime.getTime()];
  }
}

export function addFile(fs: FileSystem, path: string, bytes: Uint8Array): void {
  fs.mkdirTree(`/${path.slice(0, path.lastIndexOf("/") + 1)}`);
  fs.writeFile(`/${path}`, bytes, { canOwn: true });
}

/** Returns a function that gives the files that have been made or changed since this call. */
export function watchFiles(fs: FileSystem): () => NamedFile[] {
  const before = new Map(walk(fs));
  // A write within the same tick of the clock would leave a file's time as it was.
  for (const now = Date.now(); Date.now() === now; );
  return () =>
    [...walk(fs)]
      .filter(([path, time]) => before.get(path) !== time)
      .map(([path]) => ({ path: path.slice(1), content: new Blob([fs.readFile(path)]) }));
}

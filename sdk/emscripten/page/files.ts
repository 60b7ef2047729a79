/** The program's files, in Emscripten's file system. */
import type { FileChange } from "./messages.ts";

interface FileNode {
  name: string;
  mode: number;
  parent: { contents: Record<string, FileNode | undefined> };
  contents: Uint8Array | null;
  usedBytes: number;
}

interface OpenFile {
  node: FileNode;
  position: number;
}

export interface FileSystem {
  isFile(mode: number): boolean;
  getPath(node: FileNode): string;
  analyzePath(path: string, keepsLink: true): { object: FileNode | null };
  mkdirTree(path: string): void;
  symlink(target: string, path: string): void;
  writeFile(path: string, bytes: Uint8Array, options: { canOwn: boolean }): void;
  makedev(major: number, minor: number): number;
  registerDevice(device: number, operations: DeviceOperations): void;
  mknod(path: string, mode: number, device: number): FileNode;
  write(file: OpenFile, heap: Int8Array, offset: number, length: number, position?: number, canOwn?: boolean): number;
  msync(file: OpenFile, bytes: Uint8Array, position: number, length: number, flags: number): number;
  doTruncate(file: OpenFile | null, node: FileNode, size: number): void;
  rename(from: string, to: string): void;
  unlink(path: string): void;
}

interface DeviceOperations {
  open(stream: { seekable: boolean }): void;
  write(stream: unknown, heap: Int8Array, offset: number, length: number): number;
}

export function addFile(fs: FileSystem, path: string, bytes: Uint8Array): void {
  fs.mkdirTree(`/${path.slice(0, path.lastIndexOf("/") + 1)}`);
  fs.writeFile(`/${path}`, bytes, { canOwn: true });
}

/** Reports each change to a file as it happens, because Stop ends this Worker without warning. */
export function watchFiles(fs: FileSystem, report: (change: FileChange) => void): void {
  const reported = new Map<FileNode, string>();
  const { mknod, write, msync, doTruncate, rename, unlink } = fs;

  /** The first report of a file has all of it. */
  const send = (node: FileNode, start = 0, length = node.usedBytes): void => {
    const isLinked = node.parent.contents[node.name] === node;
    if (!fs.isFile(node.mode) || !isLinked) return;
    const [position, end] = reported.has(node) ? [start, start + length] : [0, node.usedBytes];
    const path = reported.get(node) ?? fs.getPath(node).slice(1);
    reported.set(node, path);
    const bytes = new Uint8Array(node.contents?.subarray(position, Math.min(end, node.usedBytes)) ?? []);
    report({ type: "file", path, position, bytes });
  };
  const withdraw = (node: FileNode | null): void => {
    const path = node && reported.get(node);
    if (!path) return;
    reported.delete(node);
    report({ type: "removed", path });
  };
  const resend = (node: FileNode): void => {
    withdraw(node);
    send(node);
  };
  const nodeAt = (path: string): FileNode | null => fs.analyzePath(path, true).object;

  fs.mknod = (...given) => {
    const node = mknod(...given);
    send(node);
    return node;
  };
  fs.write = (file, heap, offset, length, position, canOwn) => {
    const count = write(file, heap, offset, length, position, canOwn);
    if (count > 0) send(file.node, position ?? file.position - count, count);
    return count;
  };
  fs.msync = (file, bytes, position, length, flags) => {
    const status = msync(file, bytes, position, length, flags);
    send(file.node, position, length);
    return status;
  };
  fs.doTruncate = (file, node, size) => {
    doTruncate(file, node, size);
    resend(node);
  };
  fs.unlink = (path) => {
    const node = nodeAt(path);
    unlink(path);
    withdraw(node);
  };
  fs.rename = (from, to) => {
    const [moved, replaced] = [nodeAt(from) as FileNode, nodeAt(to)];
    rename(from, to);
    withdraw(replaced);
    const hasMoved = ([node, path]: [FileNode, string]): boolean => fs.getPath(node) !== `/${path}`;
    if (fs.isFile(moved.mode)) resend(moved);
    else for (const [node] of [...reported].filter(hasMoved)) resend(node);
  };
}

/** Runs a WASI command, such as clang or the passes, on files in memory. */
import { Directory, File, type Inode, OpenFile, PreopenDirectory, WASI } from "@bjorn3/browser_wasi_shim";

export type Files = Record<string, Uint8Array>;

export interface Finished {
  ok: boolean;
  output: Uint8Array;
  errors: string;
  /** The contents of a file that the command has written. */
  file(name: string): Uint8Array;
}

/** The constructor of `File` would copy the bytes. */
function fileOf(data: Uint8Array): File {
  return Object.assign(new File([]), { data });
}

function folderOf(files: Files): PreopenDirectory {
  const root = new PreopenDirectory("/", new Map());
  for (const [path, data] of Object.entries(files)) {
    const names = path.split("/").filter((name) => name !== "" && name !== ".");
    const last = names.pop() ?? "";
    let contents: Map<string, Inode> = root.dir.contents;
    for (const name of names) {
      const found = contents.get(name);
      const folder = found instanceof Directory ? found : new Directory([]);
      contents.set(name, folder);
      contents = folder.contents;
    }
    contents.set(last, fileOf(data));
  }
  return root;
}

/**
 * LLVM has no buffers under WASI, so it makes a call for every word that it prints, and the shim copies the whole file
 * for each call. This `fd_write` writes into room that doubles, and allocates nothing else.
 */
function withQuickWrites(wasi: WASI): { imports: WebAssembly.ModuleImports; flush(): void } {
  let open: { stream: OpenFile; room: Uint8Array; position: number } | undefined;
  let bytes = new Uint8Array();
  let words = new Uint32Array();

  const flush = () => {
    if (!open) return;
    const { stream, room, position } = open;
    stream.file.data = room.subarray(0, Math.max(position, stream.file.data.length));
    stream.file_pos = BigInt(position);
    open = undefined;
  };

  const write = (descriptor: number, vectors: number, count: number, result: number) => {
    const stream = wasi.fds[descriptor] as OpenFile;
    if (open?.stream !== stream) {
      flush();
      open = { stream, room: new Uint8Array(stream.file.data.buffer), position: Number(stream.file_pos) };
    }
    // Views become empty when the memory grows.
    if (bytes.length === 0) {
      bytes = new Uint8Array(wasi.inst.exports.memory.buffer);
      words = new Uint32Array(bytes.buffer);
    }
    const first = open.position;
    for (let vector = vectors >>> 2; count > 0; count--, vector += 2) {
      const start = words[vector] ?? 0;
      const size = words[vector + 1] ?? 0;
      if (open.position + size > open.room.length) {
        const larger = new Uint8Array(2 * (open.position + size));
        larger.set(open.room);
        open.room = larger;
      }
      for (let at = 0; at < size; at++) open.room[open.position++] = bytes[start + at] ?? 0;
    }
    words[result >>> 2] = open.position - first;
    return 0;
  };

  const flushing = Object.entries(wasi.wasiImport).map(([name, call]) => [
    name,
    (...args: unknown[]) => {
      flush();
      return call(...args);
    },
  ]);
  return { imports: { ...Object.fromEntries(flushing), fd_write: write }, flush };
}

/** Each run has a fresh instance, so one that crashes leaves nothing behind. */
export async function runCommand(
  module: WebAssembly.Module,
  args: string[],
  files: Files = {},
  input: Uint8Array = new Uint8Array(),
): Promise<Finished> {
  const [output, errors] = [new File([]), new File([])];
  const root = folderOf(files);
  const streams = [fileOf(input), output, errors].map((file) => new OpenFile(file));
  const wasi = new WASI(["command", ...args], [], [...streams, root], { debug: false });
  const { imports, flush } = withQuickWrites(wasi);
  const env = { emscripten_notify_memory_growth() {} };
  const instance = await WebAssembly.instantiate(module, { wasi_snapshot_preview1: imports, env });
  let ok = false;
  let crash = "";
  try {
    ok = wasi.start(instance as Parameters<WASI["start"]>[0] & WebAssembly.Instance) === 0;
  } catch (error) {
    crash = `error: the compiler has stopped, perhaps at a program too large or too deeply nested (${error})\n`;
  }
  flush();
  return {
    ok,
    output: output.data,
    errors: new TextDecoder().decode(errors.data) + crash,
    file: (name) => (root.dir.contents.get(name) as File | undefined)?.data ?? new Uint8Array(),
  };
}

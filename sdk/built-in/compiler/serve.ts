/** The compiler's thread. It fetches the compiler only for a program that has been neither shipped nor kept. */

import type { Answer } from "../../../driver/api/device.ts";
import { type Compiler, MANIFEST, type Manifest } from "../../../driver/compiler/contract.ts";
import { loadCompiler } from "../../../driver/compiler/index.ts";
import type { Builds, Order, Report, Role } from "../messages.ts";
import { download } from "../platform.ts";
import { openShelf } from "./store.ts";

declare const COMPILER: Manifest;

export async function serveCompiler({ files, session, reports }: Role & { role: "compiler" }): Promise<void> {
  const report = (message: Report): void => reports.postMessage(message);
  const [keptFiles, keptBuilds] = await Promise.all([
    openShelf<Uint8Array>("compiler", COMPILER.version),
    openShelf<Answer>("programs", COMPILER.version),
  ]);
  const total = COMPILER.files.reduce((sum, { bytes }) => sum + bytes, 0);
  let shipped = Promise.withResolvers<{ builds: Builds; records: boolean }>();
  let compiler: Compiler | undefined;

  function load(): Promise<Compiler> {
    let loaded = 0;
    const onPiece = (bytes: number): void => {
      loaded += bytes;
      report({ type: "progress", loaded: Math.min(loaded, total), total });
    };
    return loadCompiler(async (name) => {
      if (name === MANIFEST) return new TextEncoder().encode(JSON.stringify(COMPILER));
      const kept = await keptFiles.get(name);
      loaded += kept?.length ?? 0;
      if (kept) return kept;
      const bytes = await download(files[name] as string, onPiece);
      const expected = COMPILER.files.find((file) => file.name === name)?.bytes;
      if (bytes.length !== expected)
        throw new Error(`${files[name]} has ${bytes.length} bytes, and should have ${expected}`);
      await keptFiles.set(name, bytes);
      return bytes;
    });
  }

  async function compile(request: string): Promise<Answer> {
    try {
      compiler ??= await load();
      const answer = await compiler.build(JSON.parse(request));
      if (answer.ok) void keptBuilds.set(request, answer);
      return answer;
    } catch (error) {
      const log = `error: the compiler is not available: ${(error as Error).message}. Build again to retry.\n`;
      return { ok: false, unavailable: true, log };
    }
  }

  async function answerTo(request: string): Promise<Answer> {
    const { builds, records } = await shipped.promise;
    const answer = builds.get(request) ?? (await keptBuilds.get(request)) ?? (await compile(request));
    if (records && answer.ok) report({ type: "built", request, answer });
    return answer;
  }

  let turn = Promise.resolve();
  reports.onmessage = ({ data }: MessageEvent<Order & { type: "shipped" | "compile" }>) => {
    if (data.type === "compile") {
      turn = turn.then(async () => report({ type: "compiled", answer: await answerTo(data.request) }));
      return;
    }
    // A build may be waiting for the first of these messages. Each later one replaces the one before.
    shipped.resolve(data);
    shipped = { ...shipped, promise: Promise.resolve(data) };
  };
  session.onmessage = ({ data }: MessageEvent<string>) => {
    turn = turn.then(async () => session.postMessage(await answerTo(data)));
  };
}

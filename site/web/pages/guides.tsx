import { isInstalled } from "pagecl";
import { Notice } from "../components/basics.tsx";
import { Markdown } from "../components/markdown.tsx";
import { useTitle } from "../hooks.ts";
import { useSession } from "../session.ts";
import guide from "./guide.md";
import install from "./install.md";

export function GuidePage() {
  useTitle("Guide");
  return (
    <article class="panel">
      <h1>Guide</h1>
      <Markdown text={guide} />
    </article>
  );
}

export function InstallPage() {
  const { runner } = useSession();
  useTitle("Install PageCL");
  return (
    <article class="panel">
      <h1>Install PageCL</h1>
      {isInstalled() && <Notice kind="good">This browser has the extension.</Notice>}
      <Markdown text={install.replace("{runner}", runner)} />
    </article>
  );
}

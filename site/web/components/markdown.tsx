import MarkdownIt from "markdown-it";
import { useMemo } from "preact/hooks";

// With `html` off, which is the default, markup in the text stays text, and links to scripts are not made.
const markdown = new MarkdownIt().disable("image");
markdown.renderer.rules.table_open = () => '<div class="table"><table>';
markdown.renderer.rules.table_close = () => "</table></div>";
// The page has its own h1.
markdown.core.ruler.push("headings", ({ tokens }) => {
  for (const token of tokens) if (token.tag === "h1") token.tag = "h2";
});

/** CommonMark with tables. */
export function Markdown({ text }: { text: string }) {
  const html = useMemo(() => markdown.render(text).trim(), [text]);
  return <div class="prose" dangerouslySetInnerHTML={{ __html: html }} />;
}

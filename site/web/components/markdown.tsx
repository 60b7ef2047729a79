/** Markdown as elements, never as HTML text, so that markup in it stays text. */
import { lexer, type MarkedToken, type Token } from "marked";
import { type ComponentChildren, h } from "preact";
import { useMemo } from "preact/hooks";
import { Table } from "./basics.tsx";

function elements(tokens: Token[] = []): ComponentChildren {
  return tokens.map((token) => element(token as MarkedToken));
}

function element(token: MarkedToken): ComponentChildren {
  switch (token.type) {
    case "heading":
      return h(`h${Math.max(token.depth, 2)}`, null, elements(token.tokens));
    case "paragraph":
      return <p>{elements(token.tokens)}</p>;
    case "strong":
    case "em":
    case "del":
    case "blockquote":
      return h(token.type, null, elements(token.tokens));
    case "br":
    case "hr":
      return h(token.type, null);
    case "code":
      return <pre>{token.text}</pre>;
    case "codespan":
      return <code>{token.text}</code>;
    case "link":
      return /^(https?:|\/)/.test(token.href) ? <a href={token.href}>{elements(token.tokens)}</a> : token.raw;
    case "list":
      return h(token.ordered ? "ol" : "ul", null, ...token.items.map((item) => h("li", null, elements(item.tokens))));
    case "table":
      return (
        <Table label="Table" headings={token.header.map(({ text }) => text)}>
          {token.rows.map((row) => h("tr", null, ...row.map((cell) => h("td", null, elements(cell.tokens)))))}
        </Table>
      );
    case "text":
      return token.tokens ? elements(token.tokens) : token.text;
    case "escape":
      return token.text;
    case "space":
    case "def":
      return null;
    default:
      return token.raw;
  }
}

export function Markdown({ text }: { text: string }) {
  return <div class="prose">{useMemo(() => elements(lexer(text)), [text])}</div>;
}

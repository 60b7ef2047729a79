import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { type List, type Resource, useAction } from "../hooks.ts";

interface NoticeProps {
  kind: "good" | "bad" | "wait";
  /** It answers something that the user did, and so scrolls into view when it appears. */
  reveal?: boolean;
  children: ComponentChildren;
}

export function Notice({ kind, reveal, children }: NoticeProps) {
  const element = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (reveal) element.current?.scrollIntoView({ block: "nearest" });
  }, [reveal]);
  return (
    <div class={`notice ${kind}`} role={kind === "bad" ? "alert" : "status"} ref={element}>
      {children}
    </div>
  );
}

export function Failure({ error }: { error: string }) {
  return error ? (
    <Notice kind="bad" reveal>
      {error}
    </Notice>
  ) : null;
}

export function Loaded<Value>({
  from,
  children,
}: {
  from: Resource<Value>;
  children(value: Value): ComponentChildren;
}) {
  return (
    <>
      {from.error && <Notice kind="bad">{from.error}</Notice>}
      {from.value !== undefined ? children(from.value) : !from.error && <p class="loading">Loading…</p>}
    </>
  );
}

interface ListedProps<Item> {
  from: List<Item>;
  empty: string;
  children(items: Item[]): ComponentChildren;
}

export function Listed<Item>({ from, empty, children }: ListedProps<Item>) {
  return (
    <Loaded from={from}>
      {({ items, next }) => (
        <>
          {items.length > 0 ? children(items) : <p class="empty">{empty}</p>}
          {next !== null && (
            <button type="button" onClick={from.more}>
              Show more
            </button>
          )}
        </>
      )}
    </Loaded>
  );
}

interface FormProps {
  label: string;
  /** Gets the fields by name, the pressed button's among them. What it throws is shown, and the fields keep their text. */
  submit(fields: Record<string, string>, form: HTMLFormElement): Promise<unknown>;
  children: ComponentChildren;
}

export function Form({ label, submit, children }: FormProps) {
  const { busy, error, perform } = useAction();
  return (
    <form
      aria-label={label}
      aria-busy={busy}
      onSubmit={(event) => {
        event.preventDefault();
        const form = event.currentTarget;
        const fields = [...new FormData(form, event.submitter)].map(([name, value]) => [name, String(value)]);
        perform(() => submit(Object.fromEntries(fields), form));
      }}
    >
      {children}
      <Failure error={error} />
    </form>
  );
}

interface TableProps {
  label: string;
  /** A heading that starts with `#` is over numbers. */
  headings: string[];
  children: ComponentChildren;
}

/** On a narrow screen it scrolls sideways by itself. */
export function Table({ label, headings, children }: TableProps) {
  return (
    <div class="table">
      <table aria-label={label}>
        <thead>
          <tr>
            {headings.map((heading) => (
              <th key={heading} scope="col" class={heading.startsWith("#") ? "number" : undefined}>
                {heading.replace(/^#/, "")}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>{children}</tbody>
      </table>
    </div>
  );
}

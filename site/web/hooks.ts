import { useEffect, useState } from "preact/hooks";
import { get, type Page } from "./api.ts";
import { messageOf } from "./runner/values.ts";

export interface Resource<Value> {
  value?: Value;
  error?: string;
  /** Loads it again, and keeps the old value on show meanwhile. */
  reload(): void;
}

export function useLoaded<Value>(load: () => Promise<Value>, inputs: unknown[]): Resource<Value> {
  const [state, setState] = useState<{ value?: Value; error?: string }>({});
  const [round, setRound] = useState(0);
  useEffect(() => {
    let wanted = true;
    load().then(
      (value) => wanted && setState({ value }),
      (error) => wanted && setState(({ value }) => ({ value, error: messageOf(error) })),
    );
    return () => {
      wanted = false;
    };
  }, [...inputs, round]);
  return { ...state, reload: () => setRound((last) => last + 1) };
}

export function useResource<Value>(path: string): Resource<Value> {
  return useLoaded(() => get<Value>(path), [path]);
}

export interface List<Item> extends Resource<Page<Item>> {
  more(): void;
  /** Loads it again, to its end. */
  all(): void;
}

/** The first pages of a list, as one. */
export function useList<Item>(path: string): List<Item> {
  const [pages, setPages] = useState(1);
  const resource = useLoaded(async () => {
    const list: Page<Item> = { items: [], next: 0 };
    for (let loaded = 0; loaded < pages && list.next !== null; loaded++) {
      const page = await get<Page<Item>>(`${path}${path.includes("?") ? "&" : "?"}cursor=${list.next}`);
      list.items.push(...page.items);
      list.next = page.next;
    }
    return list;
  }, [path, pages]);
  function all(): void {
    setPages(Number.POSITIVE_INFINITY);
    resource.reload();
  }
  return { ...resource, more: () => setPages(pages + 1), all };
}

/** Runs one request at a time, and keeps its error for display. */
export function useAction() {
  const [state, setState] = useState({ busy: false, error: "" });
  async function perform(work: () => Promise<unknown>): Promise<void> {
    if (state.busy) return;
    setState({ busy: true, error: "" });
    try {
      await work();
      setState({ busy: false, error: "" });
    } catch (error) {
      setState({ busy: false, error: messageOf(error) });
    }
  }
  return { ...state, perform };
}

export function useTitle(title: string): void {
  useEffect(() => {
    document.title = `${title} · PageCL Lab`;
  }, [title]);
}

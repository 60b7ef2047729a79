/** Turns clicks on the site's own links into changes of history, with no page load. */
import { useEffect, useState } from "preact/hooks";

const currentPath = () => location.pathname + location.search;

export function navigate(path: string): void {
  history.pushState(null, "", path);
  dispatchEvent(new PopStateEvent("popstate"));
  scrollTo(0, 0);
}

function followLink(event: MouseEvent): void {
  const link = (event.target as Element).closest("a");
  const modified = event.ctrlKey || event.metaKey || event.shiftKey || event.altKey || event.button !== 0;
  if (!link || modified || link.origin !== location.origin || link.hash || link.target || link.download) return;
  event.preventDefault();
  navigate(link.pathname + link.search);
}

export function usePath(): string {
  const [path, setPath] = useState(currentPath);
  useEffect(() => {
    const listening = new AbortController();
    addEventListener("popstate", () => setPath(currentPath()), listening);
    addEventListener("click", followLink, listening);
    return () => listening.abort();
  }, []);
  return path;
}

export function signInPath(): string {
  return location.pathname === "/sign-in" ? currentPath() : `/sign-in?next=${encodeURIComponent(currentPath())}`;
}

export function memberPath(name: string): string {
  return `/member?name=${encodeURIComponent(name)}`;
}

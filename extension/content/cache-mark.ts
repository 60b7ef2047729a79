/**
 * The host keeps a site's compiled kernels only for as long as the site's storage holds their mark, so clearing the site's
 * data clears them too. It is in `localStorage`, the one store that a blocked page can read.
 */

const KEY = "pagecl-cache-mark";
const MARK = /^"([0-9a-f]{32})"$/;

export function readCacheMark(): string {
  try {
    return MARK.exec(localStorage.getItem(KEY) ?? "")?.[1] ?? "";
  } catch {
    return "";
  }
}

export function storeCacheMark(mark: string): void {
  try {
    // Some pages parse all that their storage holds as JSON.
    localStorage.setItem(KEY, JSON.stringify(mark));
  } catch {
    // A site without storage has its kernels compiled in each session.
  }
}

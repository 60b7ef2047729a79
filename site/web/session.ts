/**
 * The browser's session can end, or become another member's, while a page is open. The header follows it at once. The
 * page stays its first member's, with what they typed, and can post nothing until they are back.
 */
import { createContext } from "preact";
import { useContext, useEffect, useRef, useState } from "preact/hooks";
import { get, pageIdentity, type Session } from "./api.ts";

const POLL_MS = 30_000;
const otherTabs = new BroadcastChannel("session");

export interface PageSession extends Session {
  /** Takes the session that a post of this page has returned. */
  update(session: Session): void;
  /** Asks the server again, as after something that changes the header's counts. */
  refresh(): void;
}

export const SessionContext = createContext<PageSession | undefined>(undefined);

export function useSession(): PageSession {
  const session = useContext(SessionContext);
  if (!session) throw new Error("There is no session outside the app.");
  return session;
}

export function useSessions(first: Session, path: string): { browser: Session; page: PageSession } {
  const [browser, setBrowser] = useState(first);
  const owner = useRef({ path, session: first });
  const newest = useRef(0);
  const { userId } = owner.current.session;
  if (owner.current.path !== path || userId === 0 || userId === browser.userId) {
    owner.current = { path, session: browser };
  }

  function notice(session: Session): void {
    newest.current++;
    setBrowser(session);
  }
  function refresh(): void {
    const asked = ++newest.current;
    get<Session>("/session").then(
      (session) => asked === newest.current && setBrowser(session),
      // The next poll tries again, and a post reports for itself that the site is out of reach.
      () => {},
    );
  }
  function update(session: Session): void {
    owner.current.session = session;
    notice(session);
    otherTabs.postMessage("changed");
  }

  useEffect(refresh, [path]);
  useEffect(() => {
    const refreshIfSeen = () => document.hidden || refresh();
    setInterval(refreshIfSeen, POLL_MS);
    addEventListener("focus", refresh);
    document.addEventListener("visibilitychange", refreshIfSeen);
    otherTabs.onmessage = refresh;
  }, []);

  Object.assign(pageIdentity, { userId: owner.current.session.userId, notice });
  return { browser, page: { ...owner.current.session, update, refresh } };
}

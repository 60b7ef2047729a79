import { isInstalled } from "pagecl";
import { type ComponentChildren, render } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Session } from "./api.ts";
import { Loaded, Notice } from "./components/basics.tsx";
import { SessionContext, useResource, useSession } from "./hooks.ts";
import { AccountPage } from "./pages/account.tsx";
import { AnswerPage } from "./pages/answer.tsx";
import { EditorPage } from "./pages/editor.tsx";
import { GuidePage, InstallPage } from "./pages/guides.tsx";
import { ModerationPage } from "./pages/moderation.tsx";
import { ProblemPage } from "./pages/problem.tsx";
import { ProblemsPage } from "./pages/problems.tsx";
import { SignInPage } from "./pages/sign-in.tsx";
import { signInPath, usePath } from "./router.ts";
import "./style/page.css";
import "./style/lists.css";
import "./style/forms.css";
import "./style/results.css";

const ROUTES: [RegExp, (id: string, query: URLSearchParams) => ComponentChildren][] = [
  [/^$/, () => <ProblemsPage />],
  [/^\/problems\/([\w-]+)$/, (id) => <ProblemPage id={id} />],
  [/^\/problems\/([\w-]+)\/write$/, (id, query) => <EditorPage id={id} from={Number(query.get("from")) || 0} />],
  [/^\/answers\/(\d+)$/, (id) => <AnswerPage id={id} />],
  [/^\/sign-in$/, (_, query) => <SignInPage next={query.get("next") ?? "/"} />],
  [/^\/account$/, () => <AccountPage />],
  [/^\/moderation$/, () => <ModerationPage />],
  [/^\/guide$/, () => <GuidePage />],
  [/^\/install$/, () => <InstallPage />],
];

function pageFor(path: string): ComponentChildren {
  const [pathname = "", query] = path.split("?");
  for (const [pattern, page] of ROUTES) {
    const match = pattern.exec(pathname.replace(/\/$/, ""));
    if (match) return page(match[1] ?? "", new URLSearchParams(query));
  }
  return <Notice kind="bad">There is no page at this address.</Notice>;
}

function Header({ path }: { path: string }) {
  const { user } = useSession();
  const links: [string, string][] = [
    ["/", "Problems"],
    ["/guide", "Guide"],
  ];
  if (user?.role === "moderator") links.push(["/moderation", "Moderation"]);
  links.push(user ? ["/account", user.name] : [signInPath(), "Sign in"]);
  return (
    <header class="site-header">
      <a class="skip" href="#main">
        Skip to the content
      </a>
      <a class="brand" href="/">
        <img src="/icon.svg" alt="" width="26" height="26" /> PageCL Lab
      </a>
      <nav aria-label="Site">
        {links.map(([href, label]) => (
          <a key={href} href={href} aria-current={href === path ? "page" : undefined}>
            {label}
          </a>
        ))}
      </nav>
    </header>
  );
}

function Site({ first }: { first: Session }) {
  const [session, update] = useState(first);
  const path = usePath();
  const main = useRef<HTMLElement>(null);
  const firstPath = useRef<string | undefined>(path);
  // As after a page load, the keyboard and a screen reader start from the top of the new page.
  useLayoutEffect(() => {
    if (firstPath.current === path) return;
    firstPath.current = undefined;
    main.current?.focus({ preventScroll: true });
  }, [path]);

  return (
    <SessionContext.Provider value={{ ...session, update }}>
      <Header path={path} />
      {!isInstalled() && path !== "/install" && (
        <p class="banner">
          You can read everything here. To run an answer on your own device, <a href="/install">install PageCL</a>.
        </p>
      )}
      <main id="main" key={path} ref={main} tabIndex={-1}>
        {pageFor(path)}
      </main>
      <footer>
        Answers run on your device, never on the server. <a href="/install">Install PageCL</a>
      </footer>
    </SessionContext.Provider>
  );
}

function App() {
  return <Loaded from={useResource<Session>("/session")}>{(session) => <Site first={session} />}</Loaded>;
}

render(<App />, document.getElementById("app") as HTMLElement);

import { postAsAnyone, type Session } from "../api.ts";
import { Form } from "../components/basics.tsx";
import { useTitle } from "../hooks.ts";
import { navigate } from "../router.ts";
import { useSession } from "../session.ts";

function AccountForm({ joining, next }: { joining: boolean; next: string }) {
  const { update } = useSession();
  const label = joining ? "Create an account" : "Sign in";
  async function submit(fields: object): Promise<void> {
    update(await postAsAnyone<Session>(joining ? "/sign-up" : "/sign-in", fields));
    navigate(/^\/(?![/\\])\S*$/.test(next) ? next : "/");
  }
  return (
    <section class="panel">
      <h2>{joining ? "New here" : "Members"}</h2>
      <Form label={label} submit={submit}>
        <label>
          Name{joining && ", in letters and digits. Everyone sees it."}
          <input name="name" required autocomplete="username" autocapitalize="none" />
        </label>
        <label>
          Password{joining && ", of 8 characters or more"}
          <input
            name="password"
            type="password"
            required
            autocomplete={joining ? "new-password" : "current-password"}
          />
        </label>
        <button type="submit" class="primary">
          {label}
        </button>
        {!joining && <p class="hint">If you have forgotten your password, ask a moderator for a link.</p>}
      </Form>
    </section>
  );
}

export function SignInPage({ next }: { next: string }) {
  const { settings } = useSession();
  useTitle("Sign in");
  return (
    <>
      <h1>Sign in</h1>
      <div class="pair">
        <AccountForm joining={false} next={next} />
        {settings.registrationOpen ? (
          <AccountForm joining next={next} />
        ) : (
          <p class="empty">This site takes no new members at present.</p>
        )}
      </div>
    </>
  );
}

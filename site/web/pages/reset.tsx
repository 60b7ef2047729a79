import { postAsAnyone, type Session } from "../api.ts";
import { Form, Loaded } from "../components/basics.tsx";
import { useLoaded, useTitle } from "../hooks.ts";
import { navigate } from "../router.ts";
import { useSession } from "../session.ts";

/** Where a moderator's one-time link leads. */
export function ResetPage() {
  const { update } = useSession();
  const token = location.hash.slice(1);
  const account = useLoaded(() => postAsAnyone<{ name: string }>("/reset-link", { token }), [token]);
  useTitle("New password");
  async function submit(fields: object): Promise<void> {
    const session = await postAsAnyone<Session>("/reset-password", { ...fields, token });
    navigate("/");
    update(session);
  }
  return (
    <article class="panel">
      <h1>New password</h1>
      <Loaded from={account}>
        {({ name }) => (
          <Form label="New password" submit={submit}>
            <label>
              A new password for {name}, of 8 characters or more
              <input name="password" type="password" required autocomplete="new-password" />
            </label>
            <button type="submit" class="primary">
              Set it and sign in
            </button>
          </Form>
        )}
      </Loaded>
    </article>
  );
}

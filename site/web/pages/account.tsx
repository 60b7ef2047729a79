import { useState } from "preact/hooks";
import { type AnswerSummary, post, type Session } from "../api.ts";
import { AnswerList, Form, Notice } from "../components/basics.tsx";
import { useList, useSession, useTitle } from "../hooks.ts";
import { navigate, signInPath } from "../router.ts";

function PasswordForm() {
  const [changed, setChanged] = useState(false);
  async function submit(fields: object, form: HTMLFormElement): Promise<void> {
    setChanged(false);
    await post("/account/password", fields);
    form.reset();
    setChanged(true);
  }
  return (
    <Form label="Change password" submit={submit}>
      <label>
        Current password
        <input name="current" type="password" required autocomplete="current-password" />
      </label>
      <label>
        New password
        <input name="password" type="password" required autocomplete="new-password" />
      </label>
      <button type="submit">Change password</button>
      {changed && <Notice kind="good">Changed. You are signed out everywhere else.</Notice>}
    </Form>
  );
}

function Account({ name }: { name: string }) {
  const { update } = useSession();
  async function signOut(): Promise<void> {
    const session = await post<Session>("/sign-out");
    navigate("/");
    update(session);
  }
  return (
    <>
      <div class="heading">
        <h1>{name}</h1>
        <Form label="Sign out" submit={signOut}>
          <button type="submit">Sign out</button>
        </Form>
      </div>
      <div class="with-side">
        <section class="panel">
          <h2>Your answers</h2>
          <AnswerList from={useList<AnswerSummary>("/account/answers")} empty="You have posted none yet." mixed />
        </section>
        <section class="panel">
          <h2>Password</h2>
          <PasswordForm />
        </section>
      </div>
    </>
  );
}

export function AccountPage() {
  const { user } = useSession();
  useTitle("Your account");
  if (user) return <Account name={user.name} />;
  return (
    <Notice kind="wait">
      <a href={signInPath()}>Sign in</a> to see your answers.
    </Notice>
  );
}
